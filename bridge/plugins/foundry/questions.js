// Turns what a Foundry user asks into a request to the bridge. It runs in a browser with the link.

import { BridgeError } from "../../web/client.js";
import { deadline } from "../chat-lines.js";
import { onlineClient } from "./connection.js";
import { ladderText } from "./rules.js";

/** @import { Request, Rules, Welcome } from "../../web/protocol.js" */
/** @import { Question } from "./globals.js" */

/**
 * @param {Question} question
 * @param {{id: string, user: User.Stored}} [relayed] Whose question it is, if not this GM's.
 */
export async function askBridge(question, relayed) {
  const client = onlineClient();
  const { rules } = /** @type {Welcome} */ (client.welcome);
  const request = requestFor(question, rules);
  const identity = relayed && { id: relayed.id, as: relayed.user.name, user: relayed.user.id };
  return client.request({ ...request, ...identity }, { signal: deadline() });
}

/**
 * @param {Question} question Untrusted, so only the fields that are named here are read.
 * @param {Rules} rules
 * @returns {Request}
 */
function requestFor(question, rules) {
  switch (question.type) {
    case "chat": {
      const { text, visibility, names, traits = {}, speaker } = question;
      const levels = Object.entries(traits).map(([name, value]) => [
        name,
        ladderText(value, rules),
      ]);
      const all = { ...Object.fromEntries(levels), ...names };
      return { type: "chat", text, visibility, names: all, speaker };
    }
    case "rolls":
      return { type: "rolls", ids: question.ids };
    default:
      throw new BridgeError({ code: "bad_request", message: "Foundry does not pass that on." });
  }
}
