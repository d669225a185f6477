// `import { renderCard, renderResult } from "fudgenotation/card"`.

import { renderCard } from "../card.js";

/** @import { Outcome, Result, Roll } from "../protocol.js" */

export { renderCard };

/**
 * The card of a result from the library, which no table has made a roll of.
 * @param {Result | Outcome} result
 * @param {{by?: string, maxDice?: number, maxTerms?: number}} [options] `by` names the roller.
 */
export function renderResult(result, { by = "", ...limits } = {}) {
  const roll = /** @type {Roll} */ ({ result, by, speaker: null, visibility: "public" });
  return renderCard(roll, { header: Boolean(by), ...limits });
}
