// The GM's connection to a bridge, or to a table in their own browser. Players have none: see relay.js.

import { BridgeError, Client, explain, parseLink } from "../../web/client.js";
import { spreadNews } from "./news.js";
import { notify } from "./notices.js";
import { clashesWith } from "./rules.js";

/** @import { ClientOptions } from "../../web/client-types.js" */

/**
 * @typedef {object} OwnTable What the built module adds in own-table.js.
 * @property {() => User.Stored | undefined} holder The user in whose browser it is.
 * @property {() => void} open It calls `connectTo` once it is open.
 * @property {() => void} close
 * @property {() => unknown} movedToBridge
 * @property {() => string | undefined} obstacle Why it does not answer, if this browser holds it.
 */

const NOT_THE_GMS = "That is not the GM's link. Paste the GM's into the module's settings.";

/** @type {Client | null} */
let client = null;

/** @type {OwnTable | undefined} */
let ownTable;

/** @param {OwnTable} table */
export function useOwnTable(table) {
  ownTable = table;
}

/** The GM through whose browser the others reach the table. They need not be logged in. */
export function tableGM() {
  const holder = ownTable?.holder();
  return holder?.isGM ? holder : game.users.activeGM;
}

/** Whether this browser talks to the table itself. */
export function hasLink() {
  return client !== null;
}

/** The client, if a request would go out at once. A roll must not wait and land minutes later. */
export function onlineClient() {
  if (client?.status.state === "online") return client;
  const atBridge = client
    ? "The GM's browser cannot reach the bridge."
    : "The GM has not connected Foundry to the bridge.";
  const message = ownTable?.obstacle() ?? atBridge;
  throw new BridgeError({ code: "no_bridge", message, hint: "Nothing was rolled." });
}

/**
 * Connects with the link in the settings, in place of any earlier one.
 * @param {{announce: boolean}} options Whether success is worth a notification.
 */
export function connect({ announce }) {
  disconnect();
  ownTable?.close();
  // Client settings belong to the browser, where a player may log in next.
  if (!game.user.isGM) return;
  const link = game.settings.get("fudgenotation", "link");
  if (!link) {
    if (tableGM()?.id !== game.user.id) return;
    if (ownTable) return ownTable.open();
    return notify("warn", "To roll with /f, paste the GM's link into Fudge Notation's settings.");
  }
  try {
    client = new Client({ ...parseLink(link), asks: true });
  } catch (error) {
    return notify("error", explain(error));
  }
  watch(client, announce);
  client.on("welcome", () => client && ownTable?.movedToBridge(), { once: true });
}

/**
 * Connects to the table in this browser, in place of any earlier copy of it.
 * @param {string} link
 * @param {ClientOptions["openSocket"]} openSocket
 */
export function connectTo(link, openSocket) {
  disconnect();
  client = new Client({ ...parseLink(link), asks: true, openSocket });
  watch(client, false);
}

function disconnect() {
  client?.close();
  client = null;
}

/**
 * @param {Client} watched
 * @param {boolean} announce
 */
function watch(watched, announce) {
  let welcomed = false;
  watched.on("status", ({ state, message }) => {
    if (state === "needs-name") return refuseLink();
    if (!["offline", "blocked", "refused"].includes(state)) return;
    announce = true;
    notify("warn", `Fudge Notation: ${message}`);
  });
  // This comes with each welcome too.
  watched.on("asks", spreadNews);
  watched.on("welcome", async ({ role, table, rules }) => {
    if (role !== "gm") return refuseLink();
    if (announce) notify("info", `Fudge Notation is connected to ${table.title}.`);
    if (welcomed) return;
    welcomed = true;
    for (const clash of await clashesWith(rules)) notify("warn", clash, { permanent: true });
  });
}

function refuseLink() {
  disconnect();
  notify("error", NOT_THE_GMS);
}
