// The Sheets panel: a list of the characters, or one of them.

import { fill, h } from "../dom.js";
import { askForRoll } from "./asking.js";
import { characterSheet } from "./character.js";
import { button, row, section } from "./controls.js";
import { editSheet } from "./sheet-editor.js";

/** @import { CharacterInfo } from "../protocol.js" */
/** @import { Composer } from "./composer.js" */
/** @import { Session } from "./session.js" */

const FEW = 8;

/**
 * @param {Session} session
 * @param {Composer} composer
 */
export function charactersPanel(session, composer) {
  const groups = h("div", { class: "fn-cast" });
  const filter = h("input", {
    type: "search",
    placeholder: "Find",
    "aria-label": "Find a character",
  });
  const list = h(
    "div",
    { class: "fn-roster" },
    row(
      button("Add a sheet…", add, { class: session.isGm ? "" : "fn-primary" }),
      session.isGm && button("Ask for a roll…", () => askForRoll(session, composer)),
    ),
    filter,
    groups,
  );
  const panel = h("div", { class: "fn-characters" });
  /** @type {Map<string, ReturnType<typeof characterSheet>>} Each keeps its aim while it is shut. */
  const sheets = new Map();
  /** @type {CharacterInfo[]} */
  let cast = [];
  /** @type {string | null | undefined} Null for the list. Until a choice, a player's own. */
  let opened = session.isGm ? null : undefined;

  async function add() {
    const names = await editSheet(session);
    if (names?.length === 1) open(names[0]);
  }

  /** @param {string | null} name */
  function open(name) {
    opened = name;
    draw();
    panel.parentElement?.scrollTo(0, 0);
  }

  function draw() {
    const character = cast.find(({ name, playing }) =>
      opened === undefined ? playing : name === opened,
    );
    if (!character) return drawList();
    const sheet =
      sheets.get(character.name) ??
      characterSheet(session, composer, character.name, () => open(null));
    sheets.set(character.name, sheet);
    sheet.update(character);
    if (panel.firstChild !== sheet.element) fill(panel, sheet.element);
  }

  function drawList() {
    filter.hidden = cast.length <= FEW;
    const sought = filter.hidden ? "" : filter.value.trim().toLowerCase();
    const found = cast
      .filter(({ name, owner }) => `${name} ${owner}`.toLowerCase().includes(sought))
      .sort((a, b) => a.name.localeCompare(b.name, [], { numeric: true }));
    const group = (/** @type {string} */ title) => {
      const members = found.filter((character) => groupOf(character) === title).map(entry);
      return members.length > 0 && section(title, "", h("div", { class: "fn-tiles" }, ...members));
    };
    const titles = ["Yours", "The players'", "The table's", "Secret"];
    const advice = "Paste or drop a character sheet. Then a tap on a trait rolls it.";
    fill(groups, ...titles.map(group), !cast.length && section("No characters yet", advice));
    if (panel.firstChild !== list) fill(panel, list);
  }

  /** @param {CharacterInfo} character */
  function groupOf({ scope, owner }) {
    if (scope === "seat") return owner === session.name ? "Yours" : "The players'";
    return scope === "table" ? "The table's" : "Secret";
  }

  /** @param {CharacterInfo} character */
  function entry({ name, owner, scope, wounds, fatigue }) {
    const worst = wounds.filter(({ marked }) => marked).at(-1)?.level;
    const state = [worst, fatigue && `fatigue ${fatigue}`].filter(Boolean).join(", ");
    const aside = state || (scope === "seat" && owner !== session.name ? owner : "");
    const content = [h("span", {}, name), " ", h("small", { class: state && "fn-problem" }, aside)];
    return button(content, () => open(name));
  }

  filter.oninput = drawList;
  session.follow(
    ({ characters }) => characters,
    (characters) => {
      cast = characters;
      draw();
    },
  );
  return panel;
}
