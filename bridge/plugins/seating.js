// For plugins in which every browser joins the table itself. The GM pastes the GM's link once, and
// the tabletop passes the players' link on to the room.

import { parseLink } from "../web/client.js";
import { recall, remember } from "../web/storage.js";
import { identify, tableOf } from "./links.js";

/** @import { Client } from "../web/client.js" */
/** @import { Entry, Member, Tabletop } from "./tabletop.js" */

/** Keeps one client at the room's table, and replaces it when the table or the user changes. */
export class Seating {
  /** @type {Client | null} */
  client = null;
  /** @type {"no-table" | "no-gm-link" | null} Why there is no client. */
  obstacle = "no-table";

  #tabletop;
  /** Who the client is at which table, whichever players' link it came by. */
  #identity = "";
  #link = "";

  /** @param {Tabletop} tabletop */
  constructor(tabletop) {
    this.#tabletop = tabletop;
  }

  /**
   * Looks at the room and at this browser's links again.
   * @param {{retry?: boolean}} [options] `retry` if a client without a seat may now get one.
   */
  async update({ retry = false } = {}) {
    const entry = entryFor(await this.#tabletop.member());
    if (typeof entry === "string") return this.#leave(entry);
    const identity = JSON.stringify([entry.owner, entry.isOwn ? entry.link : tableOf(entry.link)]);
    const isSeated = this.client?.status.state === "online";
    const hasNews = entry.link !== this.#link || (retry && !this.client?.welcome);
    if (identity === this.#identity && (isSeated || !hasNews)) return;
    this.client?.close();
    [this.#identity, this.#link, this.obstacle] = [identity, entry.link, null];
    this.client = this.#tabletop.join(entry);
    this.client.on("status", ({ state }) => state === "refused" && this.#refused(entry));
  }

  /**
   * Takes a pasted link: the GM's, a player's own, or the players'.
   * @param {string} link
   */
  async use(link) {
    const [member, whose] = await Promise.all([this.#tabletop.member(), identify(link)]);
    const connectsRoom = whose.kind === "gm" && member.isGM;
    if (!connectsRoom && tableOf(link) !== tableOf(member.playersLink)) {
      const reason = member.isGM ? "is not the GM's link" : "link is not of this room's table";
      throw new Error(`That ${reason}.`);
    }
    remember(ownLinkSlot(member), whose.kind === "players" ? AS_A_PLAYER : link);
    if (connectsRoom) await this.#tabletop.publish(whose.playersLink);
    await this.update();
    return whose.kind;
  }

  /** For someone whom the tabletop calls a GM, and who is not the GM of the table. */
  async playAsPlayer() {
    remember(ownLinkSlot(await this.#tabletop.member()), AS_A_PLAYER);
    await this.update();
  }

  /**
   * Gives the room a players' link that was replaced, so that newcomers can still join.
   * @param {string} link
   */
  async passOn(link) {
    const { playersLink, isGM } = await this.#tabletop.member();
    if (!isGM || tableOf(playersLink) !== tableOf(link)) return;
    if (parseLink(`${playersLink}`).token !== parseLink(link).token) this.#tabletop.publish(link);
  }

  /** @param {"no-table" | "no-gm-link"} obstacle */
  #leave(obstacle) {
    this.client?.close();
    [this.client, this.#identity, this.obstacle] = [null, "", obstacle];
    this.#tabletop.left?.();
  }

  /** @param {Entry} entry */
  #refused(entry) {
    if (recall(ownLinkSlot(entry)) === entry.link) remember(ownLinkSlot(entry), "");
    this.update();
  }
}

const AS_A_PLAYER = "players";

/** @param {{owner: string}} member */
function ownLinkSlot({ owner }) {
  return `gm-link:${owner}`;
}

/**
 * How a member joins the room's table, or why they cannot.
 * @param {Member} member
 * @returns {Entry | "no-table" | "no-gm-link"}
 */
function entryFor({ owner, account, name, isGM, playersLink }) {
  const table = tableOf(playersLink);
  if (!table) return "no-table";
  const own = recall(ownLinkSlot({ owner }));
  if (own && tableOf(own) === table) return { owner, options: { account }, link: own, isOwn: true };
  // A GM on a second device must not become a player unasked.
  if (isGM && own !== AS_A_PLAYER) return "no-gm-link";
  return { owner, options: { account }, name, link: `${playersLink}`, isOwn: false };
}
