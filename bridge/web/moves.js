// The buttons for what can come next on a roll. card.css styles them inside a card.

import { h } from "./dom.js";
import { guarded } from "./press.js";

/** @import { Move } from "./protocol.js" */

/**
 * One row of buttons. While the promise that `act` gave is unsettled, none of them acts.
 * @param {Move[]} moves One roll's, from the answer to a `moves` request.
 * @param {(move: Move) => unknown} act
 */
export function renderMoves(moves, act) {
  const row = h("div", { class: "fn-moves", role: "group", "aria-label": "What next" });
  for (const move of moves) {
    const onclick = guarded(() => act(move), row);
    row.append(
      h("button", { type: "button", class: `fn-move fn-move--${move.kind}`, onclick }, move.label),
    );
  }
  return row;
}
