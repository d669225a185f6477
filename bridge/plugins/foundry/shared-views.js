// What of a roll may go into a Foundry document, which every player's browser receives.

import { Client, parseLink } from "../../web/client.js";
import { onlineClient } from "./connection.js";

/** @import { Roll } from "../../web/protocol.js" */

const PATIENCE_MS = 4000;
const LONGEST_HISTORY = 200;

/**
 * A public roll may, and the outcome of a mystery. Of any other, only that it was made.
 * @param {Roll[]} rolls As their roller sees them.
 * @returns {Promise<Roll[]>}
 */
export async function sharedViews(rolls) {
  const mysterious = rolls.some((roll) => roll.gm && roll.visibility === "mystery");
  const outcomes = mysterious ? await overlaysRolls().catch(() => []) : [];
  return rolls.map((roll) => {
    if (roll.visibility === "public" || (roll.visibility === "mystery" && !roll.gm)) return roll;
    return outcomes.find(({ id }) => id === roll.id) ?? receipt(roll);
  });
}

async function overlaysRolls() {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const gm = onlineClient();
  const { links } = await gm.request({ type: "state" }, { signal });
  const overlay = new Client({ url: gm.url, token: parseLink(links?.overlay ?? "").token });
  try {
    return (await overlay.request({ type: "history", limit: LONGEST_HISTORY }, { signal })).rolls;
  } finally {
    overlay.close();
  }
}

/**
 * @param {Roll} roll
 * @returns {Roll}
 */
function receipt({ id, at, by, gm, visibility }) {
  return { id, at, by, gm, visibility, speaker: null, amends: null, result: null };
}
