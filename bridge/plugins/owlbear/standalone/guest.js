// A player's way to the table that the GM's browser holds.

import { Lines } from "../../../web/engine/line.js";
import { offer } from "./cipher.js";
import { listen, post } from "./post.js";
import { SealedLine } from "./sealed-line.js";

/** @import { Player } from "@owlbear-rodeo/sdk" */
/** @import { Line } from "../../../web/engine/line.js" */

const ANSWER_MS = 5000;
const NO_GM = "The GM is not in the room. Rolls go through the GM's browser.";
const NO_TABLE = "The GM's browser has not opened the table yet. Trying again…";
const LOST = "A message was lost. Trying again…";

/** One page's line, of which it has one at a time. */
export class Guest {
  #lines = new Lines();
  /** @type {Player[]} */
  #gms = [];
  /** @type {{line: Line, ours: ReturnType<typeof offer>, sealed?: SealedLine} | undefined} */
  #now;
  #page;
  #listening;

  /** @param {"background" | "popover"} page */
  constructor(page) {
    this.#page = page;
    this.#listening = listen(this.#hear.bind(this), (party) => {
      this.#gms = party.filter(({ role }) => role === "GM");
      const peer = this.#now?.sealed?.peer;
      const isLeft = peer && !this.#gms.some(({ connectionId }) => connectionId === peer);
      if (isLeft || !this.#gms.length) this.#lines.cutAll(this.#gms.length ? NO_TABLE : NO_GM);
    });
  }

  /** The client's option of the same name. */
  openSocket() {
    const line = this.#lines.add(({ message }) => {
      if (message !== undefined) return now.sealed?.send(message);
      now.sealed?.close();
      if (this.#now === now) this.#now = undefined;
    });
    /** @type {{line: Line, ours: ReturnType<typeof offer>, sealed?: SealedLine}} */
    const now = (this.#now = { line, ours: offer("player") });
    this.#listening.then(() => (this.#gms.length ? this.#knock() : this.#lines.cutAll(NO_GM)));
    setTimeout(() => this.#now === now && !now.sealed && this.#lines.cutAll(NO_TABLE), ANSWER_MS);
    return line;
  }

  async close() {
    (await this.#listening)();
  }

  async #knock() {
    const now = this.#now;
    if (now) post("open", now.line.id, this.#page, (await now.ours).publicKey);
  }

  /**
   * Only a GM of the room can answer, so no other player can stand between the two.
   * @param {string[]} words
   * @param {Player} sender
   */
  async #hear([kind, id, ...words], { role, connectionId }) {
    const now = this.#now;
    if (!now || role !== "GM") return;
    const { line, sealed } = now;
    if (kind === "ready") {
      // That GM's page has started anew, and knows no earlier line.
      if (sealed?.peer === connectionId) this.#lines.cutAll(NO_TABLE);
      else if (!sealed) this.#knock();
    } else if (id !== line.id) return;
    else if (kind === "accept" && !sealed) {
      now.sealed = new SealedLine(id, connectionId, await (await now.ours).agree(words[0]));
      line.onopen?.(new Event("open"));
    } else if (sealed?.peer !== connectionId) return;
    else if (kind === "close") this.#lines.deliver({ line: id, code: +words[0], reason: words[1] });
    else if (kind === "data") {
      const message = await sealed.read(words[0]);
      if (message === undefined) this.#lines.cutAll(LOST);
      else this.#lines.deliver({ line: id, message });
    }
  }
}
