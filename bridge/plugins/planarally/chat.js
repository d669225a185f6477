// Writes to PlanarAlly's chat, which is Markdown and has no whispers.

import { level } from "../../web/card.js";
import { lineOf, rollerOf } from "../wording.js";

/** @import { Roll } from "../../web/protocol.js" */
/** @import { Game } from "./api.js" */

/**
 * A public roll goes to the room. Any other stays in this browser, which had it from the bridge.
 * @param {Game} game
 * @param {Roll} roll
 */
export function showRoll(game, roll) {
  const line = lineOf(roll);
  const outcome = roll.result ? level(roll.result) : "";
  const bold = outcome && line.startsWith(outcome);
  const text = bold ? `**${inert(outcome)}**${inert(line.slice(outcome.length))}` : inert(line);
  // The server fetches a message that starts with "http", as a character's name could.
  const safe = text.replace(/^h(?=ttp)/, "&#104;");
  game.systems.chat.addMessage(roll.id, rollerOf(roll), [safe], roll.visibility === "public");
}

/**
 * @param {Game} game
 * @param {string} text For this user alone.
 */
export function showNotice(game, text) {
  const markdown = text.split("\n").map(inert).join("  \n");
  if (text) game.systems.chat.addMessage("fudgenotation", "Fudge, to you", [markdown], false);
}

/**
 * A backslash takes the meaning from any ASCII punctuation, and bare links do not survive it.
 * @param {string} text
 */
function inert(text) {
  return text.replace(/[!-/:-@[-`{-~]/g, "\\$&");
}
