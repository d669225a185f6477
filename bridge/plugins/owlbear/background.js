// Runs for as long as the room is open, and tells of rolls while the popover is closed.

import { connect } from "../../web/seat.js";
import { watchGMState } from "../gm-state.js";
import { askText, knockText, lineOf, rollerOf } from "../wording.js";
import { followRoom } from "./room.js";
import { OBR } from "./sdk.js";

/** @import { ClientEvents } from "../../web/client-types.js" */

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

/** @type {Set<string>} The ids of what waits for this user's answer, which is told only once. */
const told = new Set();

OBR.onReady(() => {
  OBR.action.onOpenChange((isOpen) => isOpen && setUnseen(0));
  const seating = followRoom({
    join({ link, name, options }) {
      const client = connect(link, name, { ...options, asks: true });
      client.on("asks", (asks) => {
        const own = asks.filter(({ seat }) => seat === client.welcome?.name);
        for (const ask of own) remind(ask.id, askText(ask));
      });
      client.on("roll", collect);
      watchGMState(client, ({ links, knocks }) => {
        if (links) seating.passOn(links.player);
        for (const knock of knocks ?? []) remind(knock.id, knockText(knock));
      });
      return client;
    },
  });
});

/**
 * @param {string} id
 * @param {string} text
 */
async function remind(id, text) {
  if (told.has(id)) return;
  told.add(id);
  if (await OBR.action.isOpen()) return;
  setUnseen(unseen + 1);
  await OBR.notification.show(`${text} Open Fudge to answer.`, "INFO");
}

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
