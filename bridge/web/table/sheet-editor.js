// The dialog in which a sheet is pasted, dropped or edited, and shows what is read of it.

import { explain } from "../client.js";
import { fill, h } from "../dom.js";
import { button, chips, field, nameInput, row, select } from "./controls.js";
import { confirmed, inquire } from "./dialog.js";
import { levelOf } from "./picker.js";

/** @import { Answers, CharacterInfo } from "../protocol.js" */
/** @import { Session } from "./session.js" */

const TYPING_PAUSE_MS = 400;
const MOST_BYTES = 2 ** 23;
const BYTES_SENT_WHOLE = 2 ** 15;
const LONGEST_EXPORTED = 200;
const SCOPES = { secret: "Secret from players", table: "The whole table" };

/**
 * @param {Session} session
 * @param {CharacterInfo} [old] The character to edit, if it is no new one.
 * @returns {Promise<string[] | null>} The names of the characters that were saved.
 */
export function editSheet(session, old) {
  const { ladder } = session.welcome.rules;
  const [high, low] = [0.75, 0.55].map((share) => ladder[Math.floor(ladder.length * share)].word);
  const name = nameInput({ value: old?.name ?? "", placeholder: "As the sheet says" });
  const text = h("textarea", {
    rows: 5,
    placeholder: `Sword: ${high}\nStealth: ${low}`,
    spellcheck: "false",
  });
  const scope = select(SCOPES);
  const players = old ? [] : (session.state?.seats ?? []);
  scope.append(...players.map(({ name }) => new Option(`The player ${name}`, `as:${name}`)));
  const file = h("input", { type: "file", hidden: true, onchange: () => load(file.files?.[0]) });
  const reading = h("div", { class: "fn-reading", role: "status" });
  const hasScope = session.isGm && old?.scope !== "seat";
  let previewing = new AbortController();
  let timer = 0;
  name.readOnly = Boolean(old);
  text.value = old?.traits.map((trait) => `${trait.name}: ${trait.text}`).join("\n") ?? "";
  scope.value = old?.scope === "table" ? "table" : "secret";

  /**
   * Shows what the bridge makes of the sheet, and gives that unless it is refused.
   * @param {boolean} preview
   */
  async function send(preview) {
    clearTimeout(timer);
    previewing.abort();
    const { signal } = (previewing = new AbortController());
    if (!text.value.trim()) return fill(reading, !preview && problem("Paste a sheet first."));
    const request = /** @type {const} */ ({
      type: "sheet",
      text: slimmed(text.value),
      character: name.value.trim() || undefined,
      ...(hasScope && ownerOf(scope.value)),
      preview,
    });
    try {
      const answer = await session.client.request(request, preview ? { signal } : {});
      fill(reading, ...report(session, answer, !old));
      return answer;
    } catch (error) {
      if (!(preview && signal.aborted)) fill(reading, problem(explain(error)));
    }
  }

  /** @param {File | undefined} chosen */
  async function load(chosen) {
    if (!chosen) return;
    if (chosen.size > MOST_BYTES) return fill(reading, problem("That file is over 8 MiB."));
    text.value = await chosen.text();
    send(true);
  }

  send(true);
  for (const control of [name, text, scope]) {
    control.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(() => send(true), TYPING_PAUSE_MS);
    });
  }
  const body = h(
    "div",
    { class: "fn-sheet-editor" },
    row(field("Name", name), hasScope && field("For", scope)),
    field("Paste or drop the sheet", text),
    row(
      button("Open a file…", () => file.click()),
      file,
    ),
    reading,
  );
  body.ondragover = (event) =>
    event.dataTransfer?.types.includes("Files") && event.preventDefault();
  body.ondrop = (event) => {
    const dropped = event.dataTransfer?.files[0];
    if (dropped) event.preventDefault();
    load(dropped);
  };

  return inquire(old ? `Edit ${old.name}` : "Add a sheet", (answer) => {
    const save = async () => {
      const saved = await send(false);
      if (!saved) return;
      session.refresh();
      if (saved.skipped.length)
        session.say(
          `Saved without: ${saved.skipped.slice(0, 3).join(" · ")}${saved.skipped.length > 3 ? " …" : ""}`,
        );
      answer(saved.characters.map((character) => character.name));
    };
    const drop = async (/** @type {string} */ character) => {
      if (!(await confirmed(`Delete ${character}?`, "Its rolls stay in the log.", "Delete")))
        return;
      if (await session.change({ type: "drop_character", character }, "quietly")) answer([]);
    };
    return {
      body: [body],
      buttons: [
        old && button("Delete…", () => drop(old.name), { class: "fn-danger" }),
        button("Save", save, { class: "fn-primary" }),
      ],
    };
  });
}

/** @param {string} choice One of `SCOPES`, or `as:` and a seat's name. */
function ownerOf(choice) {
  if (choice.startsWith("as:")) return { as: choice.slice(3) };
  return { scope: /** @type {keyof SCOPES} */ (choice) };
}

/**
 * An export's pictures and descriptions would not fit in a message, and hold no trait.
 * A small text goes as it is, since parsing would hide a trait that someone has typed twice.
 * @param {string} text
 */
function slimmed(text) {
  if (new Blob([text]).size <= BYTES_SENT_WHOLE) return text;
  try {
    return JSON.stringify(JSON.parse(text), (_, value) =>
      typeof value === "string" && value.length > LONGEST_EXPORTED ? "" : value,
    );
  } catch {
    return text;
  }
}

/**
 * @param {Session} session
 * @param {Answers["sheet"]} sheet
 * @param {boolean} isNew
 */
function report(session, { characters, skipped, notes }, isNew) {
  const known = new Set(session.state?.characters.map(({ name }) => name));
  const read = characters.flatMap(({ name, traits }) => [
    h("h3", {}, name, isNew && known.has(name) && problem("This replaces the traits that it has.")),
    chips(
      ...traits.map((each) =>
        h("span", {}, each.name, " ", h("small", {}, levelOf(session, each))),
      ),
    ),
  ]);
  const lines = (/** @type {string} */ title, /** @type {string[]} */ all) =>
    all.length ? [h("h3", {}, title), h("ul", {}, ...all.map((line) => h("li", {}, line)))] : [];
  return [...lines("Skipped, as they hold no trait", skipped), ...lines("Notes", notes), ...read];
}

/** @param {string} text */
function problem(text) {
  return h("p", { class: "fn-problem" }, text);
}
