// The lines that were sent, for the up and down arrows.

import { recall, remember } from "../storage.js";

const MOST_LINES = 50;

export class RecentLines {
  #position;
  #draft = "";

  /** @param {string} key */
  constructor(key) {
    this.key = `lines:${key}`;
    this.lines = recall(this.key)?.split("\n") ?? [];
    this.#position = this.lines.length;
  }

  /** @param {string} line */
  add(line) {
    // As one line, several commands would be something else, and a hidden one could show.
    if (line.includes("\n")) return;
    this.lines = [...this.lines.filter((other) => other !== line), line].slice(-MOST_LINES);
    this.#position = this.lines.length;
    remember(this.key, this.lines.join("\n"));
  }

  /**
   * The line before or after the one shown. Past the newest is what was being typed.
   * @param {number} step
   * @param {string} shown
   */
  move(step, shown) {
    if (this.#position === this.lines.length) this.#draft = shown;
    this.#position = Math.max(0, Math.min(this.lines.length, this.#position + step));
    return this.lines[this.#position] ?? this.#draft;
  }
}
