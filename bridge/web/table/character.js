// One character: its traits to roll, and its wounds, fatigue and points.

import { signed } from "../card.js";
import { fill, h } from "../dom.js";
import { Aim } from "./aim.js";
import { button, row, section } from "./controls.js";
import { pointsParts } from "./header.js";
import { levelOf } from "./picker.js";
import { pointStep } from "./seat-editor.js";
import { editSheet } from "./sheet-editor.js";

/** @import { CharacterInfo, Request, Trait } from "../protocol.js" */
/** @import { Composer } from "./composer.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {Composer} composer
 * @param {string} name
 * @param {() => void} goBack
 */
export function characterSheet(session, composer, name, goBack) {
  const aim = new Aim(session, name);
  const title = h("div", { class: "fn-title" });
  const traits = h("div", { class: "fn-traits" });
  const track = h("div", { class: "fn-track" });
  const points = row();
  const play = button("", () =>
    session.change({ type: "play", character: character.playing ? undefined : name }),
  );
  const edit = button("Edit", () => editSheet(session, character));
  /** @type {CharacterInfo} */
  let character;

  /** The trait's line, with the aim. The bridge puts each in its place. */
  async function aimed(/** @type {string} */ line) {
    if (!aim.text) return line;
    return (await session.ask({ type: "build", text: line, pick: `aim:${aim.text}` }))?.text;
  }

  /** @param {Trait} trait */
  function traitButtons(trait) {
    const { name, line } = trait;
    const text = levelOf(session, trait);
    const content = [h("span", {}, name), " ", h("small", {}, text)];
    if (!line || !character.mine) return h("div", { class: "fn-trait-fact" }, ...content);
    const roll = async () => {
      const whole = await aimed(line);
      if (whole) await composer.send(whole);
    };
    const load = async () => (composer.text = (await aimed(line)) ?? composer.text);
    return h(
      "div",
      {},
      button(content, roll, { "aria-label": `Roll ${name}: ${text}` }),
      button("+", load, { "aria-label": `Put ${name} in the chat box` }),
    );
  }

  function showPoints() {
    const { pool, seats } = session.state ?? {};
    const { owner, mine } = character;
    const held = owner === session.name ? pool : seats?.find((seat) => seat.name === owner)?.pool;
    const steps = session.isGm && mine ? [-1, 1].map((by) => pointStep(session, owner, by)) : [];
    points.hidden = !held;
    if (!held) return;
    fill(points, h("span", { class: "fn-points" }, ...pointsParts(session, held)), ...steps);
  }

  /** @param {CharacterInfo} now */
  function update(now) {
    const differs = (/** @type {(keyof CharacterInfo)[]} */ ...keys) =>
      keys.some((key) => JSON.stringify(now[key]) !== JSON.stringify(before?.[key]));
    const before = /** @type {CharacterInfo | undefined} */ (character);
    const { mine, owner, playing, scope } = (character = now);
    fill(title, h("h2", {}, name), h("small", {}, scope === "seat" ? owner : scope));
    play.textContent = playing ? "Stop" : "Play";
    play.hidden = owner !== session.name || (playing && !session.isGm);
    edit.hidden = aim.element.hidden = !mine;
    if (differs("traits", "mine")) fill(traits, ...now.traits.map(traitButtons));
    if (differs("wounds", "fatigue", "mine")) drawTrack(session, track, now);
    showPoints();
  }

  session.follow(
    ({ pool, seats }) => [pool, seats?.map((seat) => seat.pool)],
    () => character && showPoints(),
  );
  points.classList.add("fn-points-row");
  const back = button("‹", goBack, { "aria-label": "All characters", class: "fn-back" });
  const element = h(
    "div",
    { class: "fn-character", role: "group", "aria-label": name },
    row(back, title, play, edit),
    track,
    points,
    section("Traits", "", aim.element, traits),
  );
  return { element, update };
}

/**
 * Wound boxes and fatigue. A tap on a box marks one of its level, or clears one.
 * @param {Session} session
 * @param {HTMLElement} track
 * @param {CharacterInfo} character
 */
function drawTrack(session, track, { name: character, wounds, fatigue, mine }) {
  /**
   * @param {string} label
   * @param {string} text
   * @param {Request} request
   * @param {Record<string, string | boolean>} attributes
   */
  const control = (label, text, request, attributes) =>
    button(text, () => session.change(request, "quietly"), {
      "aria-label": label,
      disabled: !mine,
      ...attributes,
    });
  const boxes = wounds.map(({ level, boxes, marked }) => {
    const penalty = session.welcome.rules.wounds.find((each) => each.level === level)?.penalty;
    const box = (/** @type {unknown} */ _, /** @type {number} */ index) => {
      const isMarked = index < marked;
      const request = /** @type {const} */ ({ type: isMarked ? "heal" : "mark", character, level });
      const label = boxes > 1 ? `${level} ${index + 1}` : level;
      return control(label, "", request, { role: "checkbox", "aria-checked": String(isMarked) });
    };
    return gauge(
      penalty ? `${level} ${signed(penalty)}` : level,
      Array.from({ length: boxes }, box),
    );
  });
  const tire = /** @type {const} */ ({ character, level: "fatigue" });
  const steps = [
    control("Less fatigue", "−", { type: "heal", ...tire }, { disabled: !mine || !fatigue }),
    h("output", { "aria-label": "Fatigue" }, String(fatigue)),
    control("More fatigue", "+", { type: "mark", ...tire }, {}),
  ];
  const focused = [...track.querySelectorAll("button")].findIndex((b) => b.matches(":focus"));
  fill(track, ...boxes, (wounds.length > 0 || fatigue > 0) && gauge("Fatigue", steps));
  track.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
}

/**
 * @param {string} title
 * @param {HTMLElement[]} controls
 */
function gauge(title, controls) {
  return h("div", {}, h("small", {}, title), h("div", {}, ...controls));
}
