// Marks a wound that is taken on the actor's sheet, and clears it when its roll is undone.

import { actorCalled } from "./cast.js";
import { tablesWound } from "./rules.js";
import { gameSystem } from "./systems.js";

/** @import { Roll, Rules } from "../../web/protocol.js" */

/** One change at a time, since each reads the boxes that the last one wrote. */
let changing = Promise.resolve("");

/**
 * Each of the GM's tabs may do this for one roll, so the actor notes which rolls it has taken.
 * @param {Roll} roll A whole view of a roll that replaces another.
 * @param {{user: User.Implementation, scene?: Scene.Implementation, rules: Rules}} where
 * @returns {Promise<string>} What the user is told.
 */
export function followOnSheet(roll, where) {
  changing = changing
    .then(() => follow(roll, where))
    .catch(() => "The sheet could not be changed.");
  return changing;
}

/** @type {typeof followOnSheet} */
async function follow({ id, amends, change, result }, { user, scene, rules }) {
  if (!result || !("actor" in result) || !result.harm?.level) return "";
  const { to, level } = result.harm;
  const name = result[to]?.character;
  /** @type {any} */
  const actor = name && actorCalled(name, scene);
  const track = actor ? (gameSystem().wounds?.(actor) ?? []) : [];
  /** @type {Record<string, string>} Levels, by the id of the newest version of their roll. */
  const taken = Object.fromEntries(actor?.flags?.fudgenotation?.taken ?? []);
  /** @param {object} boxes */
  const save = (boxes) =>
    actor.update({ ...boxes, "flags.fudgenotation.taken": Object.entries(taken).slice(-50) });

  const earlier = track.find((box) => box.level === taken[amends ?? ""]);
  if (earlier) {
    delete taken[amends ?? ""];
    if (change !== "undo") taken[id] = earlier.level;
    await save(change === "undo" ? { [earlier.path]: Math.max(0, earlier.marked - 1) } : {});
  }
  if (change !== "take" || !gameSystem().wounds) return "";
  if (!actor?.testUserPermission(user, "OWNER")) return `Mark ${level} on the sheet by hand.`;

  if (!taken[id]) {
    const lowest = track.findIndex((box) => tablesWound(box.level, rules) === level);
    const free = lowest >= 0 && track.slice(lowest).find(({ marked, boxes }) => marked < boxes);
    if (!free) return `${name}'s sheet has no free box for ${level}.`;
    taken[id] = free.level;
    await save({ [free.path]: free.marked + 1 });
  }
  return `${taken[id]} is marked on ${name}'s sheet.`;
}
