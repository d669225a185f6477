// Shows a user what a chat message leaves out. It comes from the bridge and stays in this page.

import { renderCard } from "../../web/card.js";
import { poolsOf, throwDice } from "./dice.js";
import { ask } from "./relay.js";

/** @import { Roll } from "../../web/protocol.js" */

const MOST_IDS = 200;
// Foundry draws its log a page at a time, and one request does for them all.
const GATHER_MS = 50;

/** @type {Map<string, PromiseWithResolvers<Roll>>} By roll id. */
const views = new Map();
/** @type {Set<string>} */
const unfetched = new Set();

/**
 * Keeps this user's view of a roll that they have just made.
 * @param {Roll} roll
 */
export function learn(roll) {
  if (roll.visibility === "public") return;
  views.set(roll.id, Promise.withResolvers());
  views.get(roll.id)?.resolve(roll);
}

/** Asks for the views that are missing. Without a bridge they stay missing, until the next call. */
export async function fetchViews() {
  const ids = [...unfetched].slice(-MOST_IDS);
  if (!ids.length) return;
  for (const id of ids) unfetched.delete(id);
  try {
    for (const roll of (await ask({ type: "rolls", ids })).rolls) views.get(roll.id)?.resolve(roll);
    await fetchViews();
  } catch {
    for (const id of ids) unfetched.add(id);
  }
}

/** @param {ChatMessage.Implementation} message */
function withheldFrom({ flags, visible, whisper, blind }) {
  const { roll: id, partial } = flags.fudgenotation ?? {};
  const maySeeMore = game.user.isGM || (whisper.length > 0 && !blind);
  if (!id || !partial || !visible || !maySeeMore) return undefined;
  if (!views.has(id)) {
    views.set(id, Promise.withResolvers());
    unfetched.add(id);
    setTimeout(fetchViews, GATHER_MS);
  }
  return views.get(id)?.promise;
}

/**
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} html
 */
export function showPrivateView(message, html) {
  withheldFrom(message)?.then((roll) => {
    const header = roll.speaker !== null && roll.speaker !== message.speaker.alias;
    html.querySelector(".fn-card")?.replaceWith(renderCard(roll, { header }));
  });
}

/** @param {ChatMessage.Implementation} message */
export function throwPrivateDice(message) {
  withheldFrom(message)?.then((roll) => throwDice(poolsOf(roll), message));
}
