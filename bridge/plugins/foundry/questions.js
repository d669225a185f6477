// Turns what a Foundry user asks into a request to the bridge. It runs in a browser with the link.

import { BridgeError } from "../../web/client.js";
import { deadline } from "../chat-lines.js";
import { onlineClient } from "./connection.js";
import { ladderText, tablesWound } from "./rules.js";
import { followOnSheet } from "./wounds.js";

/** @import { Client } from "../../web/client.js" */
/** @import { Request, ResultAnswer, Rules, Welcome } from "../../web/protocol.js" */
/** @import { Cast, Question } from "./globals.js" */

/**
 * @param {Question} question
 * @param {{id: string, user: User.Stored}} [relayed] Whose question it is, if not this GM's.
 */
export async function askBridge(question, relayed) {
  const client = onlineClient();
  const { rules } = /** @type {Welcome} */ (client.welcome);
  const request = requestFor(question, rules);
  const identity = relayed && { id: relayed.id, as: relayed.user.name, user: relayed.user.id };
  const answer = await client.request({ ...request, ...identity }, { signal: deadline() });
  // The rest of a state holds the player's own link, which should cross no server unasked.
  if (answer.type === "state") {
    return { type: "asks", asks: answer.asks.filter(({ seat }) => seat === answer.name) };
  }
  if (answer.type === "result" && question.type === "chat") {
    const scene = game.scenes.get(question.scene ?? "");
    await followOnSheets(client, answer, { user: relayed?.user ?? game.user, scene, rules });
  }
  return answer;
}

/**
 * @param {Question} question Untrusted, so only the fields that are named here are read.
 * @param {Rules} rules
 * @returns {Request}
 */
function requestFor(question, rules) {
  switch (question.type) {
    case "chat": {
      const { text, visibility, names, speaker, roll, ask, cast } = question;
      const fields = { text, visibility, names, speaker, roll, ask };
      return { type: "chat", ...fields, ...inTablesWords(cast, rules) };
    }
    case "moves":
      return { type: "moves", rolls: question.rolls, ...inTablesWords(question.cast, rules) };
    case "rolls":
      return { type: "rolls", ids: question.ids };
    case "asks":
      return { type: "state" };
    default:
      throw new BridgeError({ code: "bad_request", message: "Foundry does not pass that on." });
  }
}

/**
 * @param {Cast} cast
 * @param {Rules} rules
 */
function inTablesWords({ characters, character, foe }, rules) {
  const given = Object.entries(characters).map(([name, sheet]) => {
    const { traits, numbers, wounds, secret, player } = sheet;
    const levels = Object.entries(traits).map(([trait, value]) => [
      trait,
      ladderText(value, rules),
    ]);
    const names = { ...Object.fromEntries(levels), ...numbers };
    const marked = wounds.flatMap((level) => tablesWound(level, rules) ?? []);
    return [name, { names, wounds: marked, secret, player }];
  });
  return { characters: Object.fromEntries(given), character, foe };
}

/**
 * @param {Client} client
 * @param {ResultAnswer} answer Its notice gains what was marked.
 * @param {Parameters<typeof followOnSheet>[1]} where
 */
async function followOnSheets(client, answer, where) {
  const versions = [answer.roll, ...answer.more].filter(
    ({ amends, result }) => amends && result?.harm,
  );
  if (!versions.length) return;
  // A player's view of a blow at a secret foe does not say who was in it.
  const ids = versions.map(({ id }) => id);
  const { rolls } = await client.request({ type: "rolls", ids }, { signal: deadline() });
  const told = [answer.notice];
  for (const version of versions) {
    told.push(await followOnSheet(rolls.find(({ id }) => id === version.id) ?? version, where));
  }
  answer.notice = told.filter(Boolean).join(" ");
}
