// The links that a user pastes into a plugin. They stay in that user's browser.

import { Client, parseLink } from "../web/client.js";

/**
 * How the client's current attempt to connect ends.
 * @param {Client} client
 */
export async function settled(client) {
  while (client.status.state === "connecting") {
    await new Promise((resolve) => client.addEventListener("status", resolve, { once: true }));
  }
  return client.status;
}

/**
 * Asks the bridge whose link this is, and takes no seat. Only the GM is told the players' link.
 * @param {string} link
 * @returns {Promise<{kind: "gm", playersLink: string} | {kind: "seat" | "players"}>}
 */
export async function identify(link) {
  const client = new Client(parseLink(link));
  try {
    const { state, message } = await settled(client);
    if (state === "needs-name") return { kind: "players" };
    if (state !== "online") throw new Error(message);
    if (client.welcome?.role === "overlay") throw new Error("That is the overlay's link.");
    const { links } = await client.request({ type: "state" });
    return links ? { kind: "gm", playersLink: links.player } : { kind: "seat" };
  } finally {
    client.close();
  }
}

/**
 * The table's id, since one bridge can have several addresses. Anything but a link has none.
 * @param {unknown} link
 */
export function tableOf(link) {
  try {
    return parseLink(`${link}`).url.split("/").at(-2);
  } catch {
    return undefined;
  }
}
