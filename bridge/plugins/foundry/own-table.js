// The table that a GM's browser holds where no bridge's link is set. Only the built module has it.

import { h } from "../../web/dom.js";
import { BrowserTable } from "../../web/engine/browser-table.js";
import { describe, gate, keepingPanel } from "../../web/engine/keeping.js";
import { inquire } from "../../web/table/dialog.js";
import { connect, connectTo, tableGM, useOwnTable } from "./connection.js";
import { notify } from "./notices.js";

const AT_A_BRIDGE = "bridge"; // stands for a copy, so that no browser then starts a table unasked

/** @type {{table: BrowserTable, content: HTMLElement} | undefined} */
let held;
/** @type {((answer: null) => void) | undefined} */
let closeWindow;

/** The world's own record of its table: the id of the user who holds it, and that of the copy. */
const record = () => game.settings.get("fudgenotation", "table").split(" ");
const setRecord = (/** @type {string[]} */ ...words) =>
  game.settings.set("fudgenotation", "table", words.join(" "));

useOwnTable({
  holder: () => game.users.get(record()[0]),
  open: hold,
  close() {
    held?.table.close();
    held = undefined;
    closeWindow?.(null);
  },
  movedToBridge: () => record()[1] === AT_A_BRIDGE || setRecord("", AT_A_BRIDGE),
  obstacle() {
    const status = held?.table.status;
    if (!status) return undefined;
    const isComing = status.state === "open" || status.state === "loading";
    return `In the GM's browser: ${isComing ? "The table is opening" : describe(status)[0]}.`;
  },
});

Hooks.once("setup", () => {
  game.settings.register("fudgenotation", "table", {
    scope: "world",
    config: false,
    type: String,
    default: "",
    onChange() {
      if (held && tableGM()?.id === game.user.id) held.table.review();
      else if (!game.settings.get("fudgenotation", "link")) connect({ announce: false });
    },
  });
  game.settings.registerMenu("fudgenotation", "keeping", {
    name: "The table",
    label: "Save, load, rules",
    hint: "Without a bridge's link, the table is kept in the GM's browser.",
    icon: "fa-solid fa-floppy-disk",
    restricted: true,
    // A menu must be an application, and Foundry only renders it.
    type: class extends foundry.applications.api.ApplicationV2 {
      async render() {
        showWindow();
        return this;
      }
    },
  });
});

function hold() {
  if (held) return held;
  const bookmark = {
    get: () => record()[1],
    set: (/** @type {string} */ copy) => setRecord(game.user.id, copy),
  };
  const table = new BrowserTable(`foundry:${game.world.id}`, bookmark);
  const [entrance, panel] = [gate(table), keepingPanel(table)];
  held = { table, content: h("div", { class: "fn-keeping" }, entrance, panel) };
  let opened = "";
  table.watch((status) => {
    panel.hidden = status.state !== "open";
    if (status.state === "loading") return;
    if (status.state !== "open") return showWindow();
    // Other rules may clash with the game system's, which is looked at once for each client.
    if (opened === `${status.copy} ${status.rules}`) return;
    opened = `${status.copy} ${status.rules}`;
    connectTo(status.link, () => table.openSocket());
  });
  return held;
}

async function showWindow() {
  if (game.settings.get("fudgenotation", "link")) {
    return notify("info", "The bridge keeps this table. Clear the GM's link to keep one here.");
  }
  if (closeWindow) return;
  await inquire("Fudge Notation", (answer) => {
    closeWindow = answer;
    return { body: [hold().content], dismissal: "Close" };
  });
  closeWindow = undefined;
}
