// Runs for as long as the room is open, and tells of rolls while the popover is closed.

import { connect } from "../../web/seat.js";
import { lineOf, rollerOf } from "../roll-text.js";
import { followRoom } from "./room.js";
import { OBR } from "./sdk.js";

/** @import { ClientEvents } from "../../web/protocol.js" */

const VARIANTS = /** @type {const} */ ({
  failure: "WARNING",
  tie: "INFO",
  success: "SUCCESS",
  success_with_style: "SUCCESS",
});
const BURST_MS = 250;
const MOST_NOTIFICATIONS = 3;

let unseen = 0;
/** @type {ClientEvents["roll"][]} The rolls of one line arrive one by one. */
const arrived = [];

OBR.onReady(() => {
  OBR.action.onOpenChange((isOpen) => isOpen && setUnseen(0));
  followRoom(({ link, name }) => {
    const client = connect(link, name);
    client.on("roll", collect);
    return client;
  });
});

/** @param {ClientEvents["roll"]} event */
function collect(event) {
  if (arrived.push(event) === 1) setTimeout(() => announce(arrived.splice(0)), BURST_MS);
}

/** @param {ClientEvents["roll"][]} events */
async function announce(events) {
  if (await OBR.action.isOpen()) return;
  setUnseen(unseen + events.length);
  // What was missed while offline is counted, and not shown as if it had just happened.
  const rolls = events.filter(({ replay }) => !replay).map(({ roll }) => roll);
  if (rolls.length > MOST_NOTIFICATIONS) {
    const rollers = [...new Set(rolls.map(({ by }) => by))].join(", ");
    return OBR.notification.show(`${rollers}: ${rolls.length} rolls. Open Fudge to see them.`);
  }
  for (const roll of rolls) {
    const verdict = roll.result?.verdict;
    const text = `${rollerOf(roll)}: ${lineOf(roll)}`;
    await OBR.notification.show(text, verdict ? VARIANTS[verdict] : "DEFAULT");
  }
}

/** @param {number} count */
function setUnseen(count) {
  unseen = count;
  OBR.action.setBadgeText(count ? String(count) : undefined);
}
