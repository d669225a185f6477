// The bridge's faces as Foundry dice, which is what Dice So Nice animates.

/** @import { DicePool, Roll as BridgeRoll } from "../../web/protocol.js" */

// A request may roll 10,000 dice, and every browser loads every chat message.
const MOST_DICE = 100;

/**
 * The dice that a roll threw.
 * @param {BridgeRoll} roll
 */
export function poolsOf({ result, change, amendment }) {
  if (!result || !("actor" in result)) return [];
  // A later version keeps its dice, unless the actor rolls again or tries their luck.
  const throwsAgain = change === "reroll" || (change === "amend" && amendment?.includes("~"));
  if (change && change !== "reveal" && !throwsAgain) return [];
  const terms = [...result.actor.terms, ...((!throwsAgain && result.target?.terms) || [])];
  const pools = terms.flatMap((term) => term.dice).filter(({ faces }) => faces.length > 0);
  return pools.flatMap(({ faces }) => faces).length > MOST_DICE ? [] : pools;
}

/**
 * An evaluated Roll. The arithmetic stays on the card.
 * @param {DicePool} pool
 */
export function foundryRoll(pool) {
  return Roll.fromTerms([die(pool)]);
}

/**
 * Has Dice So Nice throw, on this screen alone, dice that are not among a message's Rolls.
 * @param {DicePool[]} pools
 * @param {ChatMessage.Implementation} message
 */
export function throwDice(pools, { author }) {
  for (const pool of pools) game.dice3d?.showForRoll(foundryRoll(pool), author ?? game.user, false);
}

/** @param {DicePool} pool */
function die({ sides, faces, marks }) {
  const results = faces.map((result, index) => ({
    result,
    active: marks[index] !== "dropped" && marks[index] !== "rerolled",
    discarded: marks[index] === "dropped",
    rerolled: marks[index] === "rerolled",
    exploded: marks[index] === "exploded",
  }));
  const { Die, FateDie } = foundry.dice.terms;
  const data = { number: faces.length, results };
  return sides === "F" ? new FateDie(data) : new Die({ ...data, faces: sides });
}
