// Shows rolls one at a time, and faster the more of them wait.

import { fill } from "../dom.js";
import { appear, EASE_OUT } from "../reveal.js";
import { shrinkToFit } from "./fit.js";

/** @import { Roll } from "../protocol.js" */
/** @typedef {(roll: Roll) => {card: HTMLElement, play: () => Animation[]}} Scene */

const READING_MS = 2000;
const BETWEEN_ASKS_MS = 8000;
const MOST_WAITING = 20;

export class Spotlight {
  /** @type {Roll[]} */
  #waiting = [];
  /** @type {Animation[]} */
  #playing = [];
  /** @type {(() => void) | undefined} */
  #stopLingering;
  #busy = false;
  /** @type {HTMLElement | null} */
  #asks = null;
  #hasNewAsk = false;

  /**
   * @param {HTMLElement} stage
   * @param {number} seconds How long an outcome stays when no other waits; 0 for ever.
   * @param {Scene} scene
   */
  constructor(stage, seconds, scene) {
    this.stage = stage;
    this.seconds = seconds;
    this.scene = scene;
  }

  /**
   * @param {Roll} roll
   * @param {boolean} replay
   */
  add(roll, replay) {
    if (replay) return;
    this.#waiting = [...this.#waiting, roll].slice(-MOST_WAITING);
    this.#hurry();
    this.#stopLingering?.();
    if (!this.#busy) this.#run();
  }

  /**
   * Shows the open asks whenever no roll is up.
   * @param {HTMLElement | null} asks
   * @param {boolean} isNew Whether there is a new one, for which a roll makes way.
   */
  showAsks(asks, isNew) {
    this.#asks = asks;
    this.#hasNewAsk ||= isNew;
    if (isNew) this.#stopLingering?.();
    if (!this.#busy) this.#rest();
  }

  #rest() {
    fill(this.stage, this.#asks);
    if (this.#asks) shrinkToFit(this.#asks, this.stage);
    if (this.#asks && this.#hasNewAsk) appear(this.#asks, 0);
    this.#hasNewAsk = false;
  }

  async #run() {
    this.#busy = true;
    try {
      for (let roll; (roll = this.#waiting.shift());) await this.#show(roll);
    } finally {
      this.#busy = false;
      this.#rest();
    }
  }

  /** @param {Roll} roll */
  async #show(roll) {
    const { card, play } = this.scene(roll);
    const away = { opacity: 0, transform: "translateY(0.8em) scale(0.96)" };
    this.stage.replaceChildren(card);
    shrinkToFit(card, this.stage);
    const enter = card.animate([{ ...away, offset: 0 }], { duration: 300, easing: EASE_OUT });
    await this.#play(enter, ...play());
    const stay = this.seconds * 1000 || (this.#asks ? BETWEEN_ASKS_MS : Infinity);
    await this.#play(card.animate(null, Math.min(READING_MS, stay)));
    if (!this.#waiting.length && !this.#hasNewAsk) await this.#linger(stay - READING_MS);
    await this.#play(card.animate([away], { duration: 240, easing: "ease-in", fill: "forwards" }));
    card.remove();
  }

  /** @param {Animation[]} animations */
  async #play(...animations) {
    this.#playing = animations;
    this.#hurry();
    await Promise.allSettled(animations.map(({ finished }) => finished));
  }

  #hurry() {
    for (const animation of this.#playing) animation.playbackRate = 1 + this.#waiting.length;
  }

  /**
   * @param {number} milliseconds
   * @returns {Promise<void>}
   */
  #linger(milliseconds) {
    return new Promise((resolve) => {
      this.#stopLingering = resolve;
      if (milliseconds < Infinity) setTimeout(resolve, milliseconds);
    });
  }
}
