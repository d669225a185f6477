// The GM's table page, for a table that this browser holds.

import { fill, h } from "../dom.js";
import { mountTable } from "../table/page.js";
import { gate, keepingPanel } from "./keeping.js";

/**
 * Fills `element` with the page, or with why the table is not open. It needs engine.css.
 * @param {HTMLElement} element
 * @param {import("./browser-table.js").BrowserTable} table
 * @param {() => "light" | "dark"} theme
 * @returns {() => void} Ends the page.
 */
export function mountBrowserTable(element, table, theme) {
  const entrance = gate(table);
  const stage = h("div", { class: "fn-stage" });
  const local = { panel: keepingPanel(table), file: table.exportLog.bind(table) };
  /** @type {import("../client.js").Client | undefined} */
  let client;
  let copy = "";
  fill(element, entrance, stage);
  table.watch((status) => {
    // While another tab takes over, the page stays, with what has been typed in it.
    stage.hidden = status.state !== "open" && !(client && status.state === "loading");
    entrance.hidden = !stage.hidden;
    if (status.state !== "open" || status.copy === copy) return;
    copy = status.copy;
    client?.close();
    const openSocket = () => table.openSocket();
    ({ client } = mountTable(stage, { link: status.link, openSocket, local, theme: theme() }));
  });
  return () => client?.close();
}
