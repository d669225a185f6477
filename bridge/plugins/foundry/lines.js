// One chat line, from who says it to its cards in the chat log.

import { castFor } from "./cast.js";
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
  const { visibility = chosenVisibility(), names = {}, roll, ask: asked } = options;
  const speaker = options.speaker ?? currentSpeaker(options.actor);
  const actor = options.actor ?? speakingActor(speaker);
  const except = Object.keys(names);
  const cast = castFor(text, actor, except);
  const alias = [...(speaker.alias ?? "")].slice(0, SPEAKER_LENGTH).join("");
  // The bridge names the character that acts, which the line or an ask may have chosen.
  const isImplied = asked || alias === game.user.name || cast.character?.startsWith(alias);
  const answer = await ask({
    type: "chat",
    text,
    visibility: visibility ?? undefined,
    names: { ...namesOf(actor, { text, except }).numbers, ...names },
    speaker: (!isImplied && alias) || null,
    cast,
    scene: game.scenes.viewed?.id ?? null,
    roll,
    ask: asked,
  });
  if (answer.type !== "result") return answer;
  for (const made of [answer.roll, ...answer.more]) {
    learn(made);
    const view = forEveryone(made, answer.shared);
    // Who rolls in secret is part of the secret.
    const isOpen = view.visibility === "public" && !view.amends;
    const isSpeakers = view.speaker ? [alias, cast.character].includes(view.speaker) : isOpen;
    await postCard(view, isSpeakers ? speaker : undefined);
  }
  return answer;
}

/** @param {Actor.Implementation} [actor] */
function currentSpeaker(actor) {
  return ChatMessage.implementation.getSpeaker(actor && { actor });
}

/** @param {ChatMessage.SpeakerData} [speaker] */
export function speakingActor(speaker = currentSpeaker()) {
  return ChatMessage.implementation.getSpeakerActor(speaker) ?? game.user.character ?? undefined;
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
  const withheld = {
    speaker: null,
    change: null,
    changed_by: null,
    note: null,
    foe: null,
    asked: null,
  };
  const receipt = { id, at, by, gm, visibility, amends, ...withheld, result: null };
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
