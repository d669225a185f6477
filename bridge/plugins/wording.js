// What happens at the table as plain text, for tabletops that cannot show a card.

/** @import { Roll } from "../web/protocol.js" */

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
  const { result, visibility, amends } = roll;
  const story = [roll.before, roll.after].map((text) => text?.trim());
  const marks = [amends && "amended", visibility !== "public" && visibility].filter(Boolean);
  const told = story.some(Boolean) ? ` · ${story.join(" … ").trim()}` : "";
  const line = (result?.line ?? "Only the GM sees this roll") + told;
  return marks.length ? `${line} (${marks.join(", ")})` : line;
}

/**
 * The number tells the GM which of two people with one name is asking.
 * @param {{name: string, number: string | number}} knock
 */
export function knockText({ name, number }) {
  return `${name} asks for their seat back, with the number ${number}.`;
}
