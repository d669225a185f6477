// The shared log, with the bridge's answers to this seat in between.

import { renderCard } from "../card.js";
import { h } from "../dom.js";
import { reveal } from "../reveal.js";
import { button } from "./controls.js";
import { followMoves } from "./next.js";

/** @import { Roll } from "../protocol.js" */
/** @import { Session } from "./session.js" */

const MOST_ENTRIES = 300;
const MOST_ANIMATIONS = 120;
const MOST_ANNOUNCED = 10;
const SETTLING_MS = 400;

export class Log {
  /** Reads out whole lines, and does so while a narrow page shows a panel instead of the log. */
  announcer = h("div", { class: "fn-unseen", role: "log", "aria-label": "New rolls" });

  #list = h("ol");
  /** @type {Set<string>} The rolls that a later version has replaced. */
  #replaced = new Set();
  #earlier = button("Show earlier rolls", () => this.#loadEarlier());
  #empty = h(
    "div",
    { class: "fn-empty" },
    h("h2", {}, "No rolls yet"),
    h(
      "p",
      {},
      "Tap a trait under Sheets, pick words under Build, or type an action. ",
      h("code", {}, "/f help"),
      " tells more.",
    ),
  );

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.#earlier.hidden = this.#empty.hidden = true;
    this.element = h(
      "section",
      { class: "fn-log", "aria-label": "Log", tabindex: 0 },
      h("div", {}, this.#earlier, this.#empty, this.#list),
    );
    this.updateMoves = followMoves(session, this.#list, () => this.scrollToEnd());
    session.on("roll", ({ roll, replay }) => this.#addRoll(roll, replay));
    /** The rolls that the log started with; null if they did not load. */
    this.opening = this.#loadEarlier();
  }

  /**
   * Adds what only this seat sees.
   * @param {string} text
   * @param {HTMLElement} [figure]
   */
  note(text, figure) {
    this.#append(h("li", { class: "fn-note" }, h("p", {}, text), figure));
    this.#announce(text);
  }

  scrollToEnd() {
    // The log is laid out in reverse, which keeps it at its end as it grows.
    this.element.scrollTop = 0;
  }

  /**
   * @param {Roll} roll
   * @param {boolean} replay
   */
  #addRoll(roll, replay) {
    if (this.#find(roll.id)) return;
    const { entry, card } = this.#draw(roll);
    this.#append(entry);
    this.updateMoves();
    if (replay) return;
    const who = roll.speaker ? `${roll.speaker} (${roll.by})` : roll.by;
    this.#announce(roll.note ?? `${who}: ${roll.result?.line ?? "rolled for the GM alone"}`);
    const calm = document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (!calm && document.getAnimations().length < MOST_ANIMATIONS) reveal(card, roll);
  }

  async #loadEarlier() {
    const before = this.#list.querySelector("[data-roll]")?.getAttribute("data-roll") ?? undefined;
    const history = await this.session.ask({ type: "history", before });
    this.#keepingPlace(() => {
      this.#earlier.hidden = history?.more === false;
      const entries = history?.rolls.map((roll) => this.#find(roll.id) ?? this.#draw(roll).entry);
      this.#list.prepend(...(entries ?? []));
      for (const id of this.#replaced) this.#find(id)?.classList.add("fn-superseded");
    });
    this.#empty.hidden = !history || this.#list.children.length > 0;
    if (!before) this.updateMoves();
    return history?.rolls ?? null;
  }

  /**
   * Adds to the top of the log, and leaves what is being read where it is on the screen.
   * @param {() => void} change
   */
  #keepingPlace(change) {
    const fromTheEnd = this.element.scrollTop;
    change();
    this.element.scrollTop = fromTheEnd;
  }

  /** @param {Roll} roll */
  #draw(roll) {
    const card = renderCard(roll, { time: true, maxDice: 100, maxTerms: 100 });
    const entry = h("li", { "data-roll": roll.id }, card);
    if (roll.amends) {
      this.#replaced.add(roll.amends);
      this.#find(roll.amends)?.classList.add("fn-superseded");
    }
    return { entry, card };
  }

  /** @param {string} id */
  #find(id) {
    return this.#list.querySelector(`[data-roll="${CSS.escape(id)}"]`);
  }

  /** @param {HTMLElement} entry */
  #append(entry) {
    this.#list.append(entry);
    // The cards have just moved up, so a press now was aimed at another button.
    this.#list.animate({ pointerEvents: ["none", "none"] }, SETTLING_MS);
    this.#empty.hidden = true;
    // Not while someone is reading further up.
    while (this.#list.children.length > MOST_ENTRIES && this.element.scrollTop > -1) {
      this.#list.children[0].remove();
      this.#earlier.hidden = false;
    }
  }

  /** @param {string} text */
  #announce(text) {
    this.announcer.append(h("p", {}, text));
    if (this.announcer.children.length > MOST_ANNOUNCED) this.announcer.children[0].remove();
  }
}
