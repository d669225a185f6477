// Each tab starts this worker. One at a time has the shelf, and serves the table to every tab.

import { replyTo } from "./calls.js";
import { RUNTIME, downloads } from "./downloads.js";
import { Keeper } from "./keeper.js";
import { startPython } from "./python.js";
import { Shelf } from "./shelf.js";

/** @import { FromKeeper, Holding, ToKeeper } from "./table-types.js" */

const NO_STORAGE =
  "This browser keeps no data for this site, so it cannot hold a table. " +
  "Allow the site's data, or third-party cookies, and reload.";

const channel = new BroadcastChannel(self.name);
/** @type {Holding} */
let holding = { state: "loading", progress: null };

/** @param {FromKeeper} news */
function tell(news) {
  if ("holding" in news) holding = news.holding;
  channel.postMessage(news);
}

async function hold() {
  const shelf = await Shelf.take(self.name).catch(() => Promise.reject(new Error(NO_STORAGE)));
  shelf.lost.then(() => stop({ again: true }));
  const loading = (/** @type {number} */ progress) =>
    tell({ holding: { state: "loading", progress } });
  loading(0);

  /** @type {Promise<unknown>} */
  let turn = startPython(downloads(RUNTIME, loading), ["core", "table"]).then(({ pyodide }) => {
    keeper = new Keeper(pyodide, shelf, tell, inTurn);
    return keeper.open();
  });
  /** @type {Keeper} */
  let keeper;
  const inTurn = (/** @type {() => unknown} */ task) => (turn = turn.then(task).catch(fail));
  const verbs = {
    begin: () => keeper.begin(),
    replace: (/** @type {File | undefined} */ file) => keeper.replace(file),
    setRules: (/** @type {string} */ name, toml = "") => keeper.setRules(name, toml),
    exportTable: () => keeper.exportTable(),
    exportLog: (/** @type {boolean} */ isCsv) => keeper.exportLog(isCsv),
  };
  channel.onmessage = (/** @type {MessageEvent<ToKeeper>} */ { data }) => {
    if ("asks" in data) tell({ holding });
    else if ("call" in data) inTurn(async () => tell(await replyTo(data, verbs)));
    else if ("toTable" in data) inTurn(() => keeper.hear(data.toTable));
  };
  await turn;
}

/**
 * Only this worker's own page is told. The next tab takes the shelf, and may fare better.
 * @param {{again: true} | {failure: string}} why
 */
function stop(why) {
  postMessage(why);
  close();
}

/** @param {Error} error */
function fail(error) {
  console.error(error);
  const isPythons = "type" in error; // its message is then a traceback
  stop({ failure: isPythons ? "The dice engine failed. Reload to start it anew." : error.message });
}

hold().catch(fail);
