// The table page inside Owlbear's popover, and the form in which a link is pasted.

import { explain } from "../../web/client.js";
import { fill, h } from "../../web/dom.js";
import { button, field, form } from "../../web/table/controls.js";
import { mountTable } from "../../web/table/page.js";
import { atThisBridge, followRoom } from "./room.js";
import { OBR } from "./sdk.js";
import { forgetsSiteData } from "./site-data.js";
import { followTheme, mode } from "./theme.js";

/** @import { Seating } from "../seating.js" */

const FORGETFUL =
  "This browser keeps no data for extensions, so a link lasts until you leave the room. " +
  "To change that, allow third-party cookies for Owlbear Rodeo.";

const stage = h("div", { class: "fn-stage" });
const advice = h("p");
const problem = h("p", { class: "fn-problem", role: "alert" });
const pasted = h("input", { type: "password", required: true, autocomplete: "off" });
const question = form(() => use(pasted.value));
const asPlayer = button("Join as a player", () => seating.playAsPlayer());
const warning = forgetsSiteData && h("p", {}, FORGETFUL);
const door = h(
  "main",
  { class: "fn-door" },
  h("h1", {}, "Fudge"),
  advice,
  question,
  problem,
  asPlayer,
  warning,
);
const toggle = button("", () => show({ asking: !view.asking }));
toggle.className = "fn-switch";

// Owlbear's role only decides what the form asks for. The link decides what anyone may do.
const view = { isGM: false, asking: false };
/** @type {Seating} */
let seating;

OBR.onReady(async () => {
  const [role] = await Promise.all([OBR.player.getRole(), followTheme()]);
  takeRole(role);
  OBR.player.onChange(({ role }) => view.isGM !== (role === "GM") && takeRole(role));
  seating = followRoom({
    join({ link, name, options }) {
      show({ asking: false });
      return mountTable(stage, { link, name, ...options, theme: mode, onGmLink: use }).client;
    },
    left: () => show({}),
  });
});

/** @param {"GM" | "PLAYER"} role */
function takeRole(role) {
  view.isGM = role === "GM";
  const label = view.isGM ? "The GM's link" : "Your own link";
  fill(question, field(label, pasted), h("button", { class: "fn-primary" }, "Connect"));
  if (stage.isConnected) show({});
}

/** @param {Partial<typeof view>} change */
function show(change) {
  const { isGM, asking } = Object.assign(view, change);
  const { obstacle } = seating;
  if (!stage.isConnected) fill(document.body, stage, door, toggle);
  stage.hidden = obstacle !== null || asking;
  door.hidden = !stage.hidden;
  question.hidden = !isGM && obstacle === "no-table";
  asPlayer.hidden = obstacle !== "no-gm-link";
  toggle.hidden = obstacle !== null;
  const invitation = isGM ? "Paste another link…" : "Paste your own link…";
  toggle.textContent = asking ? "Back to the table" : invitation;
  advice.textContent = adviceFor(isGM, obstacle);
}

/**
 * @param {boolean} isGM
 * @param {Seating["obstacle"]} obstacle
 */
function adviceFor(isGM, obstacle) {
  if (obstacle === "no-gm-link") return "This room has a table, but this browser lacks your link.";
  if (isGM) return "Connect this room to a table. Your link stays here, and players need none.";
  if (obstacle) return "The GM has not connected this room to a table yet.";
  return "Where you already have your seat, /f link gives you a link to it.";
}

/** @param {string} link */
async function use(link) {
  try {
    await seating.use(atThisBridge(link));
    pasted.value = problem.textContent = "";
    show({ asking: false });
  } catch (error) {
    problem.textContent = explain(error);
    show({ asking: true });
  }
}
