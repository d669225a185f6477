// A roll as a Foundry chat message.

import { renderCard } from "../../web/card.js";
import { foundryRoll, poolsOf } from "./dice.js";
import { gameSystem } from "./systems.js";

/** @import { Roll, Visibility } from "../../web/protocol.js" */

const WORD_JOINER = "\u2060";

/**
 * @param {Roll} roll A view that every player's browser may receive.
 * @param {ChatMessage.SpeakerData} speaker
 */
export async function postCard(roll, speaker) {
  const pools = poolsOf(roll);
  const { adoptsRolls } = gameSystem();
  const partial = !(roll.result && "actor" in roll.result);
  await ChatMessage.implementation.create({
    content: inert(renderCard(roll, { header: false }).outerHTML),
    // Who rolls in secret is part of the secret.
    speaker: roll.result ? speaker : { alias: game.user.name },
    whisper: whisperedTo(roll.visibility),
    blind: roll.visibility === "blind",
    rolls: adoptsRolls ? [] : pools.map(foundryRoll),
    sound: pools.length ? CONFIG.sounds.dice : null,
    flags: { fudgenotation: { roll: roll.id, partial, dice: adoptsRolls ? pools : [] } },
  });
}

/** @param {Visibility} visibility */
function whisperedTo(visibility) {
  if (visibility === "public" || visibility === "mystery") return [];
  if (visibility === "self") return [game.user.id];
  return ChatMessage.implementation.getWhisperRecipients("GM").map((user) => user.id);
}

/**
 * Foundry turns `[[1d6]]`, `@UUID[…]` and `https://…` into rolls and links after it has decoded
 * entities, so escaping would not stop it. An invisible character inside each of them does.
 * @param {string} html
 */
function inert(html) {
  return html.replace(/(?=\[)|(?<=:)(?=\/\/)/g, WORD_JOINER);
}
