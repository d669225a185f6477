// Whether this user keeps the room's table or is a guest at it, for both of the extension's pages.

import { BrowserTable } from "../../../web/engine/browser-table.js";
import { recall, remember } from "../../../web/storage.js";
import { OBR } from "../sdk.js";
import "../site-data.js";
import { Guest } from "./guest.js";

/** @import { Client } from "../../../web/client.js" */
/** @import { ClientOptions } from "../../../web/client-types.js" */

const KEY = "fudgenotation/copy";

/**
 * @typedef {object} Page
 * @property {"background" | "popover"} name
 * @property {(table: BrowserTable) => Promise<() => void> | (() => void)} keep Gives its own end.
 * @property {(link: string, openSocket: ClientOptions["openSocket"], isGM: boolean) => Client} join
 */

const choice = () => `plays:owlbear:${OBR.room.id}:${OBR.player.id}`;

/**
 * Has `page` keep or join the table, and anew whenever the user's part or the table changes.
 * @param {Page} page
 * @returns {Promise<(asPlayer: boolean) => void>} For a GM who does not keep the table.
 */
export async function followRoom(page) {
  let [role, metadata] = await Promise.all([OBR.player.getRole(), OBR.room.getMetadata()]);
  /** @type {BrowserTable | undefined} */
  let table;
  let end = async () => {};
  let part = "";

  // Every player can change a room's metadata, which at worst makes the GM confirm their copy.
  const bookmark = {
    get: () => (metadata[KEY] ? `${metadata[KEY]}` : undefined),
    /** @param {string} copy */
    async set(copy) {
      await OBR.room.setMetadata({ [KEY]: copy });
      metadata[KEY] = copy;
    },
  };

  function keep() {
    const holds = page.name === "background";
    const kept = (table = new BrowserTable(`owlbear:${OBR.room.id}`, bookmark, { holds }));
    const stop = page.keep(kept);
    return async () => {
      kept.close();
      (await stop)();
    };
  }

  function join() {
    const guest = new Guest(page.name);
    // The GM's page vouches for a guest, so this link only gives the table a name.
    const link = `https://browser.invalid/tables/${encodeURIComponent(OBR.room.id)}/#token=guest`;
    const client = page.join(link, () => guest.openSocket(), role === "GM");
    return async () => {
      client.close();
      await guest.close();
    };
  }

  function update() {
    const keeps = role === "GM" && !recall(choice());
    const next = keeps ? "keeper" : `${role} at ${bookmark.get()}`;
    if (next === part) return table?.review();
    [part, table] = [next, undefined];
    const last = end;
    const started = last().then(keeps ? keep : join);
    end = async () => (await started)();
  }

  OBR.room.onMetadataChange((changed) => {
    metadata = changed;
    update();
  });
  OBR.player.onChange((player) => {
    role = player.role;
    update();
  });
  addEventListener("storage", update);
  update();
  return (asPlayer) => {
    remember(choice(), asPlayer ? "yes" : "");
    update();
  };
}
