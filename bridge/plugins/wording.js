// What happens at the table as plain text, for tabletops that cannot show a card.

import { percent, readable } from "../web/card.js";

/** @import { AskInfo, KnockInfo, Roll } from "../web/protocol.js" */

const CHANGES = { amend: "amended", reroll: "rerolled", take: "", undo: "", reveal: "" };

/**
 * The speaker is only the roller's claim, so the seat is named too.
 * @param {Roll} roll
 */
export function rollerOf({ by, speaker }) {
  return speaker && speaker !== by ? `${speaker} (${by})` : by;
}

/**
 * The bridge's own line, and what sets the roll apart from a plain public one.
 * @param {Roll} roll
 */
export function lineOf(roll) {
  const { result, visibility, change, changed_by, note } = roll;
  if (change === "take" && note) return note;
  const story = [roll.before, roll.after].map((text) => text?.trim());
  const told = story.some(Boolean) && story.join(" … ").trim();
  const line = [result?.line ?? "Only the GM sees this roll", told].filter(Boolean).join(" · ");
  const changer = changed_by === roll.by ? "" : ` by ${changed_by}`;
  const changed = change && CHANGES[change] && CHANGES[change] + changer;
  const marks = [changed, visibility !== "public" && visibility].filter(Boolean);
  const marked = marks.length ? `${line} (${marks.join(", ")})` : line;
  // First, so that a roll which is undone is not read as a new one.
  return note ? `${note} · ${marked}` : marked;
}

/** @param {AskInfo} ask */
export function askText({ character, text, chance, visibility }) {
  const marks = [chance !== null && percent(chance), visibility !== "public" && visibility];
  const aside = marks.filter(Boolean).join(", ");
  return `The GM asks ${character ?? "you"} to roll ${readable(text)}${aside && ` (${aside})`}.`;
}

/**
 * The number tells the GM which of two people with one name is asking.
 * @param {KnockInfo} knock
 */
export function knockText({ name, number }) {
  return `Someone asks for the seat of ${name}. Check that ${name} sees the number ${number}.`;
}
