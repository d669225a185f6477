// The second worker of a table, for its heavy odds.

import { replyTo } from "./calls.js";
import { RUNTIME, downloads } from "./downloads.js";
import { startPython, workerModule } from "./python.js";

const started = startPython(downloads(RUNTIME), ["core", "table"]).then(({ pyodide }) =>
  workerModule(pyodide, "heavy_odds"),
);

/** @param {Uint8Array} question */
async function workOut(question) {
  const answer = (await started).work_out(question);
  const bytes = answer.toJs();
  answer.destroy();
  return bytes;
}

onmessage = async ({ data }) => postMessage(await replyTo(data, { workOut }));
