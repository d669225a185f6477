// Which table an Owlbear room plays at, for the popover and the background page alike.

import { parseLink } from "../../web/client.js";
import { entryFor, keepGMLink, settled } from "../joining.js";
import { OBR } from "./sdk.js";
import { forgetsSiteData } from "./site-data.js";

/** @import { Client } from "../../web/client.js" */
/** @typedef {NonNullable<ReturnType<typeof entryFor>>} Entry */

const KEY = "fudgenotation/link";

/**
 * Every player can read a room's metadata, so only the players' link goes there.
 * @param {string} gmLink
 */
export async function connectRoom(gmLink) {
  const link = await keepGMLink(atThisBridge(gmLink), owner());
  await OBR.room.setMetadata({ [KEY]: link });
}

/**
 * Keeps one client at the room's table, and replaces it when the table or this user's link changes.
 * @param {(entry: Entry) => Client} join
 * @param {() => void} [unconnected] Called instead while the room has no table.
 * @returns {() => Promise<void>} Looks again. A page gets no event for its own storage.
 */
export function followRoom(join, unconnected) {
  /** @type {Client | undefined} */
  let client;
  let joined = "";

  /** @param {boolean} seatMayExist Whether the other page may just have got this user a seat. */
  async function update(seatMayExist) {
    const entry = await currentEntry();
    const retry = seatMayExist && client?.status.state === "needs-name";
    if (JSON.stringify(entry) === joined && !retry) return;
    joined = JSON.stringify(entry);
    client?.close();
    client = entry ? join(entry) : undefined;
    await (client ? settled(client) : unconnected?.());
  }

  // Both pages join under one name. Taking turns lets the second find the first one's seat.
  const refresh = async (seatMayExist = false) => {
    if (forgetsSiteData) return update(seatMayExist);
    await navigator.locks.request("fudgenotation:join", () => update(seatMayExist));
  };
  OBR.room.onMetadataChange(() => refresh());
  addEventListener("storage", ({ key }) => refresh(key?.includes(":seat:")));
  refresh();
  return refresh;
}

async function currentEntry() {
  const [metadata, name] = await Promise.all([OBR.room.getMetadata(), OBR.player.getName()]);
  const entry = entryFor(metadata[KEY], owner(), name);
  return entry && { ...entry, link: atThisBridge(entry.link) };
}

function owner() {
  return `owlbear:${OBR.room.id}:${OBR.player.id}`;
}

/**
 * A link may name the bridge by an address that only the GM can reach. This page's address works.
 * @param {string} link
 */
function atThisBridge(link) {
  const { url, token } = parseLink(link);
  const table = new URL(`../..${url.slice(url.lastIndexOf("/tables/"))}`, import.meta.url);
  return `${table}#${new URLSearchParams({ token })}`;
}
