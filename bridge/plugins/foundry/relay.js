// Carries a player's chat line to the active GM's browser, and the player's view of the answer back.

import { BridgeError } from "../../web/client.js";
import { deadline } from "../chat-lines.js";
import { hasLink, onlineClient } from "./connection.js";
import { ladderText } from "./rules.js";

/** @import { Answers, Problem, Welcome } from "../../web/protocol.js" */
/** @import { ChatFields } from "./globals.js" */

/**
 * @typedef {object} Packet
 * @property {string} to
 * @property {string} id
 * @property {ChatFields} [ask]
 * @property {Answers["chat"]} [answer]
 * @property {Problem} [error]
 */

const CHANNEL = "module.fudgenotation";

/** @type {Map<string, {gm: string, settle: (packet: Packet) => void}>} */
const waiting = new Map();

export function listenForRelays() {
  // Foundry's server adds the second argument from the sender's session, so it cannot be forged.
  game.socket.on(CHANNEL, (/** @type {Packet?} */ packet, /** @type {string} */ senderId) => {
    const sender = game.users.get(senderId);
    if (!sender || packet?.to !== game.user.id) return;
    if (typeof packet.id !== "string" || !/^\w{1,40}$/.test(packet.id)) return;
    if (packet.ask && game.user.isGM) serve(packet.id, packet.ask, sender);
    else if (waiting.get(packet.id)?.gm === senderId) waiting.get(packet.id)?.settle(packet);
  });
}

/**
 * Asks the bridge: straight if this browser has the link, and otherwise through the active GM's.
 * @param {ChatFields} fields
 */
export function ask(fields) {
  const isRelayed = !hasLink() && game.users.activeGM?.id !== game.user.id;
  return isRelayed ? askThroughGM(fields) : askBridge(fields);
}

/**
 * @param {ChatFields} ask
 * @returns {Promise<Answers["chat"]>}
 */
async function askThroughGM(ask) {
  const gm = game.users.activeGM?.id;
  if (!gm) {
    const hint = "Rolls go through the GM's browser, so nothing was rolled.";
    throw new BridgeError({ code: "no_gm", message: "No GM is logged in.", hint });
  }
  const id = foundry.utils.randomID();
  const signal = deadline();
  /** @type {Packet} */
  const { answer, error } = await new Promise((settle, giveUp) => {
    waiting.set(id, { gm, settle });
    signal.onabort = () => giveUp(signal.reason);
    send({ to: gm, id, ask });
  }).finally(() => waiting.delete(id));
  if (answer) return answer;
  throw new BridgeError(/** @type {Problem} */ (error));
}

/**
 * @param {string} id
 * @param {ChatFields} ask
 * @param {User.Stored} sender
 */
async function serve(id, ask, sender) {
  try {
    // Each of the GM's tabs sends this same id, and the bridge rolls once for all of them.
    const answer = await askBridge(ask, { id: `${sender.id}:${id}`, as: sender.name });
    send({ to: sender.id, id, answer });
  } catch (failure) {
    const unread = { code: "bad_request", message: "The GM's browser could not read that." };
    /** @type {Problem} */
    const { code, message, span, hint } = failure instanceof BridgeError ? failure : unread;
    send({ to: sender.id, id, error: { code, message, span, hint } });
  }
}

/**
 * @param {ChatFields} fields Untrusted, so only these are read.
 * @param {{id: string, as: string}} [identity]
 */
function askBridge({ text, visibility, names, traits = {}, speaker }, identity) {
  const client = onlineClient();
  const { rules } = /** @type {Welcome} */ (client.welcome);
  const levels = Object.entries(traits).map(([name, value]) => [name, ladderText(value, rules)]);
  names = { ...Object.fromEntries(levels), ...names };
  const request = { text, visibility, names, speaker, ...identity };
  return client.request({ type: "chat", ...request }, { signal: deadline() });
}

/** @param {Packet} packet */
function send(packet) {
  game.socket.emit(CHANNEL, packet, { recipients: [packet.to] });
}
