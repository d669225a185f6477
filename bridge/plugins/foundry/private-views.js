// Shows a user what a chat message leaves out. It comes from the bridge and stays in this page.

import { renderCard } from "../../web/card.js";
import { poolsOf, throwDice } from "./dice.js";

/** @import { Client } from "../../web/client.js" */
/** @import { Roll } from "../../web/protocol.js" */

const HISTORY_PAGE = 200;
const HISTORY_PAGES = 5;

/**
 * By roll id. A message and the GM's view of its roll arrive in either order.
 * @type {Map<string, PromiseWithResolvers<Roll>>}
 */
const wholeViews = new Map();

/** @param {string} id */
function wholeView(id) {
  const view = wholeViews.get(id) ?? Promise.withResolvers();
  wholeViews.set(id, view);
  return view;
}

/** @param {Roll} roll */
export function learn(roll) {
  if (roll.visibility !== "public") wholeView(roll.id).resolve(roll);
}

/**
 * Collects hidden rolls from now on, and those that the chat log may still hold from before.
 * @param {Client} client
 */
export async function learnWholeViews(client) {
  client.on("roll", ({ roll }) => learn(roll));
  /** @type {string | undefined} */
  let before;
  for (let page = 0; page < HISTORY_PAGES; page++) {
    const request = client.request({ type: "history", before, limit: HISTORY_PAGE });
    // The connection reports its own failures, and the cards then stay as players see them.
    const history = await request.catch(() => null);
    history?.rolls.forEach(learn);
    if (!history?.more) return;
    before = history.rolls[0].id;
  }
}

/** @param {ChatMessage.Implementation} message */
function withheldFrom(message) {
  const flags = message.flags.fudgenotation;
  return flags?.partial && flags.roll ? wholeView(flags.roll).promise : null;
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
