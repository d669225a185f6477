// The table page inside Owlbear's popover, and the form with which the GM connects the room.

import { fill, h } from "../../web/dom.js";
import { button, field, form } from "../../web/table/controls.js";
import { mountTable } from "../../web/table/page.js";
import { explain } from "../../web/client.js";
import { connectRoom, followRoom } from "./room.js";
import { OBR } from "./sdk.js";
import { forgetsSiteData } from "./site-data.js";

/** @import { Theme } from "@owlbear-rodeo/sdk" */

const FORGETFUL =
  "This browser keeps no data for extensions, so a link lasts until you leave the room. " +
  "To change that, allow third-party cookies for Owlbear Rodeo.";

const stage = h("div", { class: "fn-stage" });
const advice = h("p");
const problem = h("p", { class: "fn-problem", role: "alert" });
const pasted = h("input", { type: "password", required: true, autocomplete: "off" });
const question = form(
  () => connect(pasted.value),
  field("The GM's link", pasted),
  h("button", { class: "fn-primary" }, "Connect"),
);
const door = h(
  "main",
  { class: "fn-door" },
  h("h1", {}, "Fudge"),
  advice,
  question,
  problem,
  forgetsSiteData && h("p", {}, FORGETFUL),
);
const toggle = button("", () => show({ asking: !view.asking }));
toggle.className = "fn-switch";

// Owlbear's role only decides who is offered the form. The link decides what anyone may do.
const view = { isGM: false, connected: false, asking: false };
/** @type {"light" | "dark"} */
let mode = "dark";
/** @type {() => Promise<void>} */
let refresh;

OBR.onReady(async () => {
  const [theme, role] = await Promise.all([OBR.theme.getTheme(), OBR.player.getRole()]);
  wear(theme);
  view.isGM = role === "GM";
  OBR.theme.onChange(wear);
  OBR.player.onChange((player) => show({ isGM: player.role === "GM" }));
  refresh = followRoom(
    (entry) => {
      show({ connected: true });
      return mountTable(stage, { ...entry, theme: mode, onGmLink: connect }).client;
    },
    () => show({ connected: false }),
  );
});

/** @param {Partial<typeof view>} change */
function show(change) {
  const { isGM, connected, asking } = Object.assign(view, change);
  if (!stage.isConnected) fill(document.body, stage, door, toggle);
  stage.hidden = !connected || (isGM && asking);
  door.hidden = !stage.hidden;
  question.hidden = !isGM;
  toggle.hidden = !isGM || !connected;
  toggle.textContent = asking ? "Back to the table" : "Paste another link…";
  advice.textContent = isGM
    ? "Connect this room to a table. Your link stays in this browser, and players need none."
    : "The GM has not connected this room to a table yet.";
}

/** @param {string} gmLink */
async function connect(gmLink) {
  try {
    await connectRoom(gmLink);
    await refresh();
    pasted.value = problem.textContent = "";
    show({ asking: false });
  } catch (error) {
    problem.textContent = explain(error);
    show({ asking: true });
  }
}

/** @param {Theme} theme */
function wear({ mode: owlbearMode, background, text, primary }) {
  mode = owlbearMode === "LIGHT" ? "light" : "dark";
  const { dataset, style } = document.documentElement;
  dataset.theme = mode;
  style.setProperty("--fn-bg", background.default);
  style.setProperty("--fn-surface", background.paper);
  style.setProperty("--fn-text", text.primary);
  style.setProperty("--fn-muted", text.secondary);
  // The accent is also a colour of text, so it must stand out from the background.
  style.setProperty("--fn-accent", mode === "light" ? primary.dark : primary.main);
}
