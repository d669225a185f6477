// Which table an Owlbear room plays at, for the popover and the background page alike.

import { parseLink } from "../../web/client.js";
import { Seating } from "../seating.js";
import { OBR } from "./sdk.js";
import "./site-data.js";

/** @import { Tabletop } from "../tabletop.js" */

const KEY = "fudgenotation/link";

/**
 * Follows the room's table. Both pages join with one stored key, and so get one seat.
 * @param {Pick<Tabletop, "join" | "left">} page
 */
export function followRoom({ join, left }) {
  const seating = new Seating({
    member,
    publish: (link) => OBR.room.setMetadata({ [KEY]: link }),
    join: (entry) => join({ ...entry, link: atThisBridge(entry.link) }),
    left,
  });
  OBR.room.onMetadataChange(() => seating.update());
  // The other page may have got this user a seat, or have been given a link.
  addEventListener("storage", ({ key }) => {
    if (/:(seat|gm-link):/.test(key ?? "")) seating.update({ retry: true });
  });
  let role = "";
  OBR.player.onChange((player) => {
    // This also comes each time that the player selects something.
    if (role !== player.role) seating.update();
    role = player.role;
  });
  seating.update();
  return seating;
}

async function member() {
  const { room, player } = OBR;
  const asked = /** @type {const} */ ([room.getMetadata(), player.getName(), player.getRole()]);
  const [metadata, name, role] = await Promise.all(asked);
  const owner = `owlbear:${room.id}:${player.id}`;
  return { owner, account: player.id, name, isGM: role === "GM", playersLink: metadata[KEY] };
}

/**
 * A link may name the bridge by an address that only the GM can reach. This page's address works.
 * @param {string} link
 */
export function atThisBridge(link) {
  const { url, token } = parseLink(link);
  const table = new URL(`../..${url.slice(url.lastIndexOf("/tables/"))}`, import.meta.url);
  return `${table}#${new URLSearchParams({ token })}`;
}
