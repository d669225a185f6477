// One PlanarAlly game, and this browser's seat at the table that the game is connected to.

import { connect } from "../../web/seat.js";
import { explain } from "../../web/client.js";
import { deadline, didNothing, patiently } from "../chat-lines.js";
import { entryFor, keepGMLink, settled } from "../joining.js";
import { showNotice, showRoll } from "./chat.js";

/** @import { Client } from "../../web/client.js" */
/** @import { DataBlock, Game } from "./api.js" */

const CONNECT = /^\S+\s+connect(?:\s+(\S+))?$/i;

export class Room {
  #game;
  #path;
  #player = "";
  /** @type {Promise<DataBlock<{link: string}>>} The players' link, which the whole room can read. */
  #shared;
  /** @type {Client | null} */
  #client = null;
  #joined = "";

  /**
   * @param {Game} game
   * @param {string} path
   */
  constructor(game, path) {
    this.#game = game;
    this.#path = path;
    this.#shared = game.getOrLoadDataBlock(
      // PlanarAlly caches blocks by name alone, and would hand one game's to the next.
      { category: "room", name: `table:${path}` },
      { defaultData: () => ({ link: "" }), updateCallback: () => this.#join() },
    );
  }

  /** @param {string} player */
  async enter(player) {
    this.#player = player;
    await this.#join();
  }

  /**
   * @param {string} line
   * @returns {Promise<boolean>} Whether the line is done with.
   */
  async perform(line) {
    const connecting = CONNECT.exec(line);
    try {
      if (connecting) await this.#connectTable(connecting[1]);
      else await patiently(this.#chat(line), (text) => showNotice(this.#game, text));
      return true;
    } catch (error) {
      showNotice(this.#game, explain(error));
      return connecting !== null || !didNothing(error);
    }
  }

  /** @param {string} text */
  async #chat(text) {
    const client = await this.#onlineClient();
    const answer = await client.request({ type: "chat", text }, { signal: deadline() });
    if (answer.type === "notice") showNotice(this.#game, answer.text);
    else if (answer.type === "odds") showNotice(this.#game, answer.odds.line);
    else {
      const rolls = [answer.roll, ...answer.more];
      // The roller alone posts a public roll. The others come as events, to all who may see them.
      for (const roll of rolls) if (roll.visibility === "public") showRoll(this.#game, roll);
    }
  }

  async #onlineClient() {
    const client = this.#client;
    if (!client) throw new Error("This game has no table yet. The DM types /f connect.");
    if (client.status.state === "needs-name") client.join(this.#player);
    const { state, message } = await settled(client);
    if (state !== "online") throw new Error(`${message} Nothing was rolled.`);
    return client;
  }

  /** @param {string | undefined} typed */
  async #connectTable(typed) {
    const gmLink = typed ?? prompt("Paste the GM's link. It stays in this browser.");
    if (!gmLink) return;
    const link = await keepGMLink(gmLink, this.#owner);
    const shared = await this.#shared;
    shared.updateData({ link });
    shared.sync();
    showNotice(this.#game, "This game is connected to the table. Try /f Good vs Fair ~");
  }

  get #owner() {
    return `planarally:${this.#path}:${this.#player}`;
  }

  async #join() {
    const entry = entryFor((await this.#shared).data.link, this.#owner, this.#player);
    if (!entry || JSON.stringify(entry) === this.#joined) return;
    this.#joined = JSON.stringify(entry);
    this.#client?.close();
    this.#client = connect(entry.link, entry.name);
    this.#client.on("roll", ({ roll }) => {
      const isOpen = location.pathname === this.#path;
      if (isOpen && roll.visibility !== "public") showRoll(this.#game, roll);
    });
  }
}
