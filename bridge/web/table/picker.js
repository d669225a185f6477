// A dialog for choosing a character's trait, or a word of the ladder.

import { signed } from "../card.js";
import { fill, h } from "../dom.js";
import { button, chips, field, select } from "./controls.js";
import { inquire } from "./dialog.js";

/** @import { CharacterInfo, Trait } from "../protocol.js" */
/** @import { Session } from "./session.js" */

/**
 * @typedef {object} Picked
 * @property {string} text One side of an action.
 * @property {string} label
 */

/** @type {WeakMap<Session, Record<string, string>>} Whose traits each question last showed. */
const lastShown = new WeakMap();

/**
 * @param {Session} session
 * @param {string} title
 * @param {"own" | "foe"} side One's own side starts on a character, and a foe's on the ladder.
 * @param {string} [except] A character that is not offered.
 * @returns {Promise<Picked | null>}
 */
export function pickTrait(session, title, side, except) {
  const cast = (session.state?.characters ?? []).filter(
    ({ name, mine }) => name !== except && (mine || side === "foe"),
  );
  const remembered = lastShown.get(session) ?? {};
  lastShown.set(session, remembered);
  const whose = select({ "": "No character: a level" });
  whose.append(...cast.map(({ name }) => new Option(name)));
  const played = side === "own" ? (cast.find(({ playing }) => playing) ?? cast[0]) : undefined;
  const usual = remembered[title] ?? played?.name;
  whose.value = cast.find(({ name }) => name === usual)?.name ?? "";

  return inquire(title, (answer) => {
    const choices = h("div");
    const show = () => {
      remembered[title] = whose.value;
      const character = cast.find(({ name }) => name === whose.value);
      const offered = character ? traitsOf(session, character) : rungsOf(session);
      fill(
        choices,
        chips(
          ...offered.map(({ name, aside, picked }) =>
            button([name, " ", h("small", {}, aside)], () => answer(picked)),
          ),
        ),
      );
    };
    whose.onchange = show;
    show();
    return { body: [cast.length > 0 && field("Character", whose), choices] };
  });
}

/**
 * What a trait stands for. An export gives levels as numbers, which read better as words.
 * @param {Session} session
 * @param {Trait} trait
 */
export function levelOf({ welcome }, { text, line }) {
  const rung = line ? welcome.rules.ladder.find(({ value }) => value === Number(text)) : undefined;
  return rung ? `${rung.word} ${signed(rung.value)}` : text;
}

/**
 * @param {Session} session
 * @param {CharacterInfo} character
 */
function traitsOf(session, { name: owner, traits }) {
  return traits
    .filter(({ line }) => line)
    .map((trait) => ({
      name: trait.name,
      aside: levelOf(session, trait),
      picked: { text: `${owner}: @{${trait.name}}`, label: `${owner}: ${trait.name}` },
    }));
}

/** @param {Session} session */
function rungsOf({ welcome }) {
  return welcome.rules.ladder
    .map(({ word, value }) => ({
      name: word,
      aside: signed(value),
      picked: { text: word, label: word },
    }))
    .reverse();
}
