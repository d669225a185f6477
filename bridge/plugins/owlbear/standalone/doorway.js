// In the GM's background page: lets the room's players reach the table that this browser holds.

import { UNAVAILABLE } from "../../../web/engine/line.js";
import { offer } from "./cipher.js";
import { listen, post } from "./post.js";
import { SealedLine } from "./sealed-line.js";

/** @import { Player } from "@owlbear-rodeo/sdk" */
/** @import { BrowserTable } from "../../../web/engine/browser-table.js" */
/** @import { Line } from "../../../web/engine/line.js" */

const PAGES = ["background", "popover"];

/**
 * @param {BrowserTable} table
 * @returns {Promise<() => void>} Shuts it.
 */
export async function openDoorway(table) {
  /** @type {Map<string, {page: string, outer: SealedLine, inner: Line}>} By the line's id. */
  const guests = new Map();

  /** @param {string} id */
  function drop(id) {
    guests.get(id)?.inner.close();
    guests.delete(id);
  }

  /**
   * @param {string[]} words
   * @param {Player} sender
   */
  async function admit([id, page, publicKey], { connectionId, name, id: user }) {
    // Of several GMs in a room, only one whose browser has the table answers.
    if (table.status.state !== "open" || guests.has(id) || !PAGES.includes(page)) return;
    // A popover that closes has no time to say so. Its next line replaces its last.
    for (const [other, guest] of guests) {
      if (guest.outer.peer === connectionId && guest.page === page) drop(other);
    }
    const ours = await offer("table");
    const outer = new SealedLine(id, connectionId, await ours.agree(publicKey));
    const inner = table.openSocket([name, `owlbear:${user}`]);
    guests.set(id, { page, outer, inner });
    inner.onmessage = ({ data }) => outer.send(data);
    inner.onclose = ({ code, reason }) => {
      guests.delete(id);
      outer.close(code, reason);
    };
    post("accept", id, ours.publicKey);
  }

  /**
   * @param {string[]} words
   * @param {Player} sender
   */
  async function hear([kind, ...words], sender) {
    if (kind === "open") return admit(words, sender);
    const [id, sealed] = words;
    const guest = guests.get(id);
    if (guest?.outer.peer !== sender.connectionId) return;
    const message = kind === "data" ? await guest.outer.read(sealed) : undefined;
    if (message !== undefined) return guest.inner.send(message);
    drop(id);
    if (kind === "data") guest.outer.close(UNAVAILABLE, "A message was lost. Trying again…");
  }

  const stop = await listen(hear, (party) => {
    const present = new Set(party.map(({ connectionId }) => connectionId));
    for (const [id, { outer }] of guests) if (!present.has(outer.peer)) drop(id);
  });
  table.watch(({ state }) => state === "open" && post("ready"));
  return stop;
}
