// What the GM sees of a table that this browser holds: its start, its loss, and its file.

import { explain } from "../client.js";
import { fill, h } from "../dom.js";
import { button, field, row, section, select } from "../table/controls.js";
import { confirmed } from "../table/dialog.js";
import { saveFile } from "../table/download.js";

/** @import { Child } from "../dom.js" */
/** @import { BrowserTable } from "./browser-table.js" */
/** @import { TableStatus } from "./table-types.js" */

const SHIPPED = { fudge: "Fudge", fate: "Fate" };
const GONE = "Its rolls, names and characters will be gone, unless you have saved it as a file.";
const MAY_BE_CLEARED =
  "The browser may clear it to make room, or after a week without a visit, so save it after play.";

/**
 * Why the table is not open, as a title and a text.
 * @param {Exclude<TableStatus, {state: "open"}>} status
 */
export function describe(status) {
  switch (status.state) {
    case "loading":
      return ["Setting the table", "The dice engine runs in this browser, and is downloaded once."];
    case "failed":
      return ["The table cannot open", status.message];
    case "damaged":
      return ["The stored table cannot be read", status.message];
    case "lost":
      return [
        "The table is not in this browser",
        "There was one here. Another browser holds it, or this one's site data was cleared.",
      ];
    case "superseded":
      return [
        "The table has moved",
        "It was last used in another browser, so the copy in this one may be out of date.",
      ];
  }
}

/**
 * What shows in place of a table that is not open.
 * @param {BrowserTable} table
 */
export function gate(table) {
  const element = h("div", { class: "fn-door fn-gate" });
  const progress = h("progress", { "aria-label": "Loading the dice engine" });
  const { problem, attempt } = problems();
  let shown = "";
  table.watch((status) => {
    const share = status.state === "loading" ? status.progress : null;
    // With all of it downloaded, Python still has to start.
    if (share && share < 1) progress.value = share;
    else progress.removeAttribute("value");
    if (status.state === shown) return;
    shown = status.state;
    if (status.state === "open") return fill(element);
    const [title, text] = describe(status);
    const offers = {
      loading: [progress],
      failed: [button("Reload", () => location.reload())],
      damaged: replacements(table, attempt),
      lost: replacements(table, attempt),
      superseded: [
        ...replacements(table, attempt),
        button("Go on with this copy", () => attempt(() => table.resume())),
      ],
    }[status.state];
    fill(problem);
    fill(element, h("h1", {}, title), h("p", { role: "status" }, text), ...offers, problem);
  });
  return element;
}

/**
 * Saving, loading and the rules of an open table.
 * @param {BrowserTable} table
 */
export function keepingPanel(table) {
  const { problem, attempt } = problems();
  const risk = h("p", {}, MAY_BE_CLEARED);
  table.isLasting.then((isLasting) => (risk.hidden = isLasting));

  async function save() {
    const day = new Date().toLocaleDateString("sv"); // which writes the year first
    saveFile(await table.exportTable(), `fudge-table-${day}.sqlite3`);
  }

  return section(
    "This table",
    "It is kept in this browser. Its file moves it to another browser or to a bridge, and holds every hidden roll.",
    risk,
    row(
      button("Save the table", () => attempt(save)),
      ...replacements(table, attempt),
    ),
    rulesChoice(table, attempt),
    problem,
  );
}

/** A place for an action's failure, and a way to run one. */
function problems() {
  const problem = h("p", { class: "fn-problem", role: "alert" });
  /** @param {() => unknown} act */
  async function attempt(act) {
    fill(problem);
    try {
      await act();
    } catch (error) {
      fill(problem, explain(error));
    }
  }
  return { problem, attempt };
}

/**
 * @param {BrowserTable} table
 * @param {(act: () => unknown) => Promise<void>} attempt
 * @returns {Child[]}
 */
function replacements(table, attempt) {
  /** @param {File} [file] */
  async function replace(file) {
    const question = file ? `Load ${file.name} in place of this table?` : "Start a new table?";
    const holdsOne = table.status.state !== "lost";
    if (holdsOne && !(await confirmed(question, GONE, "Replace the table"))) return;
    await table.replace(file);
  }

  return [
    ...filePicker("Load a table's file", (file) => attempt(() => replace(file))),
    button("Start a new table", () => attempt(replace)),
  ];
}

/**
 * @param {BrowserTable} table
 * @param {(act: () => unknown) => Promise<void>} attempt
 */
function rulesChoice(table, attempt) {
  const choice = select(SHIPPED);
  const own = new Option();
  table.watch((status) => {
    if (status.state !== "open") return;
    own.text = status.rules;
    if (status.rules in SHIPPED) own.remove();
    else choice.append(own);
    choice.value = status.rules;
  });
  choice.onchange = () => attempt(() => table.setRules(choice.value));
  const read = async (/** @type {File} */ file) =>
    table.setRules(file.name.replace(/\.toml$/i, ""), await file.text());
  const picker = filePicker("Load a ruleset", (file) => attempt(() => read(file)));
  return row(field("Rules", choice), ...picker);
}

/**
 * @param {string} label
 * @param {(file: File) => unknown} take
 */
function filePicker(label, take) {
  const input = h("input", { type: "file", hidden: true });
  input.onchange = () => {
    const [file] = input.files ?? [];
    input.value = ""; // so that the same file can be picked again
    if (file) take(file);
  };
  return [button(label, () => input.click()), input];
}
