// The table page inside Owlbear's popover, for a table that the GM's browser holds.

import { fill, h } from "../../../web/dom.js";
import { mountBrowserTable } from "../../../web/engine/table-page.js";
import { button } from "../../../web/table/controls.js";
import { mountTable } from "../../../web/table/page.js";
import { OBR } from "../sdk.js";
import { followTheme, mode } from "../theme.js";
import { followRoom } from "./room.js";

const stage = h("div", { class: "fn-stage" });

OBR.onReady(async () => {
  await followTheme();
  const switchTo = (/** @type {string} */ label, /** @type {boolean} */ asPlayer) =>
    button(label, async () => (await choose)(asPlayer), { class: "fn-switch" });
  /** @type {ReturnType<typeof followRoom>} */
  const choose = followRoom({
    name: "popover",
    keep(table) {
      const asPlayer = switchTo("Another GM holds it: join as a player", true);
      table.watch(({ state }) => (asPlayer.hidden = state === "open" || state === "loading"));
      fill(document.body, stage, asPlayer);
      return mountBrowserTable(stage, table, () => mode);
    },
    join(link, openSocket, isGM) {
      fill(document.body, stage, isGM && switchTo("Hold the table in this browser", false));
      const account = OBR.player.id;
      return mountTable(stage, { link, account, openSocket, local: {}, theme: mode }).client;
    },
  });
});
