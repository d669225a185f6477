// One chat line, from who says it to its cards in the chat log.

import { postCard } from "./messages.js";
import { namesOf } from "./names.js";
import { learn } from "./private-views.js";
import { ask } from "./relay.js";

/** @import { Answers, Roll, Visibility } from "../../web/protocol.js" */
/** @import { LineOptions } from "./globals.js" */

const SPEAKER_LENGTH = 60;

/** @type {Record<string, Visibility>} The modes of v13, then those of v14. */
const VISIBILITY_OF_MODE = {
  publicroll: "public",
  gmroll: "gm",
  blindroll: "blind",
  selfroll: "self",
  public: "public",
  ic: "public",
  gm: "gm",
  blind: "blind",
  self: "self",
};

/**
 * Sends a line to the bridge, and posts the rolls that it makes. The sender alone posts, so there
 * is one card however many browsers hear of the roll.
 * @param {string} text
 * @param {LineOptions} [options]
 * @returns {Promise<Answers["chat"]>}
 */
export async function sendLine(text, options = {}) {
  const { visibility = chosenVisibility(), names = {} } = options;
  const { implementation } = ChatMessage;
  const speaker =
    options.speaker ?? implementation.getSpeaker(options.actor && { actor: options.actor });
  const actor = options.actor ?? implementation.getSpeakerActor(speaker) ?? game.user.character;
  const alias = [...(speaker.alias ?? "")].slice(0, SPEAKER_LENGTH).join("");
  const { traits, numbers } = namesOf(actor ?? undefined, { text, except: Object.keys(names) });
  const answer = await ask({
    type: "chat",
    text,
    visibility,
    traits,
    names: { ...numbers, ...names },
    speaker: alias && alias !== game.user.name ? alias : null,
  });
  if (answer.type === "result") {
    for (const roll of [answer.roll, ...answer.more]) {
      learn(roll);
      await postCard(forEveryone(roll, answer.shared), speaker);
    }
  }
  return answer;
}

/**
 * What of a roll may go into a Foundry document, which every browser receives, whispered or not.
 * @param {Roll} roll As the sender sees it.
 * @param {Roll[]} shared What the bridge lets everyone see of mystery rolls.
 * @returns {Roll}
 */
function forEveryone(roll, shared) {
  if (roll.visibility === "public") return roll;
  const { id, at, by, gm, visibility, amends } = roll;
  const receipt = { id, at, by, gm, visibility, amends, speaker: null, result: null };
  return shared.find((view) => view.id === id) ?? receipt;
}

function chosenVisibility() {
  const mode =
    game.release.generation >= 14
      ? game.settings.get("core", "messageMode")
      : game.settings.get("core", "rollMode");
  // Modules can add modes, and what such a mode shows is unknown.
  return VISIBILITY_OF_MODE[mode ?? ""] ?? "gm";
}
