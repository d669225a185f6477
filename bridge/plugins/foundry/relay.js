// Carries a player's question to the GM's browser, and the player's view of the answer back.

import { BridgeError } from "../../web/client.js";
import { deadline } from "../chat-lines.js";
import { hasLink, onlineClient, tableGM } from "./connection.js";
import { CHANNEL } from "./news.js";
import { askBridge } from "./questions.js";

/** @import { Question, Replies } from "./globals.js" */

/**
 * @typedef {object} Packet
 * @property {string} to
 * @property {string} id
 * @property {Question} [question]
 * @property {boolean} [isOnItsWay] One of the GM's tabs is passing the question on.
 * @property {object} [answer]
 * @property {ConstructorParameters<typeof BridgeError>[0]} [error]
 */

const OTHER_TABS_MS = 700;
const REPEAT_MS = 2000;

/** @type {Map<string, {gm: string, settle: (packet: Packet) => void}>} */
const waiting = new Map();

export function listenForRelays() {
  // Foundry's server adds the second argument from the sender's session, so it cannot be forged.
  game.socket.on(CHANNEL, (/** @type {Packet?} */ packet, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (!sender || packet?.to !== game.user.id) return;
    if (typeof packet.id !== "string" || !/^\w{1,40}$/.test(packet.id)) return;
    if (packet.question && game.user.isGM) serve(packet.id, packet.question, sender);
    else if (waiting.get(packet.id)?.gm === senderId) waiting.get(packet.id)?.settle(packet);
  });
}

/**
 * Asks the bridge: straight if this browser has the link, and otherwise through the GM's.
 * @template {Question} Asked
 * @param {Asked} question
 */
export function ask(question) {
  const isRelayed = !hasLink() && tableGM()?.id !== game.user.id;
  const answer = isRelayed ? askThroughGM(question) : askBridge(question);
  return /** @type {Promise<Replies[Asked["type"]]>} */ (answer);
}

/** @param {Question} question */
async function askThroughGM(question) {
  const { id: gm, name, active } = tableGM() ?? {};
  if (!gm || !active) {
    const message = gm ? `${name} has the table, and is not logged in.` : "No GM is logged in.";
    const hint = "Rolls go through the GM's browser, so nothing was rolled.";
    throw new BridgeError({ code: "no_gm", message, hint });
  }
  const id = foundry.utils.randomID();
  const signal = deadline();
  // A GM's page that is still starting hears nothing. The id makes a repeat roll only once.
  const repeating = setInterval(() => send({ to: gm, id, question }), REPEAT_MS);
  /** @type {Packet} */
  const { answer, error } = await new Promise((settle, giveUp) => {
    const hear = amongTabs(settle);
    const onPacket = (/** @type {Packet} */ packet) => {
      clearInterval(repeating);
      hear(packet);
    };
    waiting.set(id, { gm, settle: onPacket });
    signal.onabort = () => giveUp(signal.reason);
    send({ to: gm, id, question });
  }).finally(() => {
    clearInterval(repeating);
    waiting.delete(id);
  });
  if (error) throw new BridgeError(error);
  return answer;
}

/**
 * The GM may have several tabs, and one without a bridge must not speak for one that is rolling.
 * @param {(packet: Packet) => void} settle
 */
function amongTabs(settle) {
  let isOnItsWay = false;
  return (/** @type {Packet} */ packet) => {
    if (packet.isOnItsWay) isOnItsWay = true;
    else if (packet.error?.code !== "no_bridge") settle(packet);
    else setTimeout(() => isOnItsWay || settle(packet), OTHER_TABS_MS);
  };
}

/**
 * @param {string} id
 * @param {Question} question
 * @param {User.Stored} user
 */
async function serve(id, question, user) {
  try {
    onlineClient();
    send({ to: user.id, id, isOnItsWay: true });
    // Each of the GM's tabs sends this same id, and the bridge rolls once for all of them.
    const answer = await askBridge(question, { id: `${user.id}:${id}`, user });
    send({ to: user.id, id, answer });
  } catch (failure) {
    const unread = { code: "bad_request", message: "The GM's browser could not read that." };
    /** @type {NonNullable<Packet["error"]>} */
    const { code, message, span, hint } = failure instanceof BridgeError ? failure : unread;
    send({ to: user.id, id, error: { code, message, span, hint } });
  }
}

/** @param {Packet} packet */
function send(packet) {
  game.socket.emit(CHANNEL, packet, { recipients: [packet.to] });
}
