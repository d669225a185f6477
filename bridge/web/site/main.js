// The site: a table for one person, and the steps to install each plugin.

import { BrowserTable } from "../engine/browser-table.js";
import { mountBrowserTable } from "../engine/table-page.js";
import { recall, remember } from "../storage.js";
import { copyField } from "../table/controls.js";

const theme = matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark";
document.documentElement.dataset.theme = theme;

const place = new URL(".", location.href).pathname;
// A tab's history outlasts the site's data, so a tab that was open can still tell of a lost table.
const table = new BrowserTable(place, {
  get: () => recall(`copy:${place}`) ?? history.state?.copy,
  set: (copy) => remember(`copy:${place}`, copy),
});
table.watch(noteInHistory);
addEventListener("hashchange", noteInHistory);
addEventListener("storage", () => table.review());
mountBrowserTable(/** @type {HTMLElement} */ (document.querySelector("#try")), table, () => theme);

function noteInHistory() {
  if (table.status.state === "open") history.replaceState({ copy: table.status.copy }, "");
}

for (const link of document.querySelectorAll("a")) {
  if (!link.dataset.copy) continue;
  const { input, element } = copyField(link.dataset.copy);
  input.value = (link.dataset.command ?? "") + link.href;
  link.replaceWith(element);
}
