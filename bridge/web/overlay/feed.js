// The last few rolls, the newest at the edge of the screen.

import { renderCard } from "../card.js";
import { h } from "../dom.js";
import { EASE_OUT, reveal } from "../reveal.js";
import { shrinkToFit } from "./fit.js";

/** @import { Roll } from "../protocol.js" */

const CARD = { maxDice: 5 };
const SLIDE = { duration: 350, easing: EASE_OUT };

export class Feed {
  /**
   * @param {HTMLElement} stage
   * @param {number} count
   * @param {number} seconds How long a roll stays; 0 until newer ones push it out.
   */
  constructor(stage, count, seconds) {
    this.stage = stage;
    this.count = count;
    this.seconds = seconds;
    addEventListener("resize", () => this.#fit());
  }

  /**
   * @param {Roll} roll
   * @param {boolean} replay
   */
  add(roll, replay) {
    if (replay && this.seconds) return;
    const card = renderCard(roll, CARD);
    const row = h("div", { class: "fn-row", "data-roll": roll.id }, card);
    if (roll.amends) this.stage.querySelector(`[data-roll="${CSS.escape(roll.amends)}"]`)?.remove();
    this.stage.insertBefore(row, this.stage.querySelector(".fn-asks"));
    for (const old of [...this.stage.querySelectorAll(".fn-row")].slice(0, -this.count))
      old.remove();
    this.#fit();
    if (replay) return;
    const folded = { opacity: 0, marginBlock: `${-row.offsetHeight / 2}px` };
    row.animate([{ ...folded, offset: 0 }], SLIDE);
    reveal(card, roll);
    if (!this.seconds) return;
    row.animate([folded], { ...SLIDE, delay: this.seconds * 1000 }).onfinish = () => row.remove();
  }

  /** @param {HTMLElement | null} asks They follow the newest roll. */
  showAsks(asks) {
    this.stage.querySelector(".fn-asks")?.remove();
    if (asks) this.stage.append(asks);
    this.#fit();
  }

  /** Hides the oldest rows that the screen has no room for. */
  #fit() {
    const rows = /** @type {HTMLElement[]} */ ([...this.stage.children]).reverse();
    const gap = parseFloat(getComputedStyle(this.stage).rowGap);
    let room = this.stage.clientHeight;
    for (const [age, row] of rows.entries()) {
      row.hidden = false;
      shrinkToFit(row, this.stage);
      room -= row.offsetHeight + (age && gap);
      row.hidden = age > 0 && room < 0;
    }
  }
}
