// Keeps the buttons on the log's latest cards up to date, and carries out what they say.

import { renderMoves } from "../moves.js";
import { sparingly } from "../sparingly.js";
import { button } from "./controls.js";
import { confirmed } from "./dialog.js";
import { pickTrait } from "./picker.js";

/** @import { Move } from "../protocol.js" */
/** @import { Session } from "./session.js" */

const WITH_MOVES = 12;
const UNFOLDED = 3;
/** @type {Partial<Record<Move["kind"], [question: string, consequence: string, verb: string]>>} */
const CHECKS = {
  undo: ["Undo this roll?", "Its points, fatigue and wound are given back.", "Undo it"],
  reveal: ["Reveal this roll?", "Everyone sees all of it, on the stream too.", "Reveal it"],
};

/**
 * Gives the function to call when the log has changed.
 * @param {Session} session
 * @param {HTMLElement} list The log's entries.
 * @param {() => void} onDone
 */
export function followMoves(session, list, onDone) {
  /** @type {WeakMap<Element, string>} */
  const drawn = new WeakMap();

  /**
   * @param {string} roll
   * @param {Move} move
   */
  async function make(roll, move) {
    const check = CHECKS[move.kind];
    if (check && !(await confirmed(...check))) return;
    const trait = move.kind === "answer" ? await pickTrait(session, "Answer with", "own") : null;
    if (move.kind === "answer" && !trait) return;
    const text = trait ? move.line.replace("/f ", () => `/f ${trait.text}`) : move.line;
    if (await session.change({ type: "chat", text, roll })) onDone();
  }

  /**
   * @param {HTMLElement} entry
   * @param {Move[]} moves
   */
  function draw(entry, moves) {
    const now = JSON.stringify(moves);
    if (now === (drawn.get(entry) ?? "[]")) return;
    drawn.set(entry, now);
    for (const old of entry.querySelectorAll(".fn-moves, .fn-unfold")) old.remove();
    if (!moves.length) return;
    const unfold = button("⋯", () => entry.classList.add("fn-unfolded"), {
      class: "fn-unfold",
      "aria-label": "Show what can come next",
    });
    entry.querySelector(".fn-head")?.append(unfold);
    const row = renderMoves(moves, (move) => make(entry.dataset.roll ?? "", move));
    entry.querySelector(".fn-card")?.append(row);
  }

  const entries = () => /** @type {HTMLElement[]} */ ([...list.querySelectorAll("[data-roll]")]);
  const update = sparingly(async () => {
    const standing = entries().filter((entry) => !entry.matches(".fn-superseded"));
    const rolls = standing.slice(-WITH_MOVES).map(({ dataset }) => dataset.roll ?? "");
    const answer = rolls.length > 0 && (await session.ask({ type: "moves", rolls }));
    if (!answer) return;
    for (const entry of entries()) {
      const id = entry.dataset.roll ?? "";
      const moves = answer.moves[id] ?? [];
      const isPressing =
        rolls.slice(-UNFOLDED).includes(id) || moves.some((m) => m.kind === "take");
      entry.classList.toggle("fn-folded", !isPressing);
      draw(entry, moves);
    }
  }, session.signal);
  session.follow(
    ({ pool, mysterious, characters }) => [pool, mysterious, characters.length],
    update,
  );
  return update;
}
