// A roll as a card. Only classes style it, so it survives being copied as HTML into another app.

/** @import { DicePool, Outcome, Result, Roll, Side, Term } from "./protocol.js" */

/**
 * @typedef {object} CardOptions
 * @property {boolean} [header] Whether to say who rolled. True unless given.
 * @property {boolean} [time] Whether to show the date and the time of day.
 * @property {number} [maxDice] For each side; the rest are counted. 30 unless given.
 * @property {number} [maxTerms] For each side; the rest are counted. 30 unless given.
 */

const VERDICTS = {
  failure: "Failure",
  tie: "Tie",
  success: "Success",
  success_with_style: "Success with style",
};
const AUDIENCES = { public: "", mystery: "Mystery", gm: "To GM", blind: "Blind", self: "Private" };
const CHANGES = { amend: "Amended", reroll: "Rerolled", take: "", undo: "Undone", reveal: "" };
const FUDGE_FACES = ["minus", "blank", "plus"];
const UNKNOWN = { margin: null, target: null, task: null, action: null, effect: null };
const LONG_WORD = 9;

/**
 * @param {Roll} roll
 * @param {CardOptions} [options]
 * @returns {HTMLElement}
 */
export function renderCard(
  roll,
  { header = true, time = false, maxDice = 30, maxTerms = 30 } = {},
) {
  const { result } = roll;
  const whole = result && "actor" in result ? result : null;
  const rival = whole?.opposed ? whole.target : null;
  const change = roll.amends && CHANGES[roll.change ?? "amend"];
  const tags = [AUDIENCES[roll.visibility], change, roll.physical && "Real dice"];
  const card = block(
    "card",
    block(
      "head",
      header && who(roll),
      ...tags.map((tag) => tag && inline("tag", tag)),
      time && inline("time", moment(new Date(roll.at))),
    ),
    story(roll),
    block(
      "main",
      result
        ? outcome(result, roll.foe)
        : block("outcome", block("receipt", "Only the GM sees this roll")),
      whole ? dice(whole.actor, maxDice) : inline("dice", inline("die fn-die--secret", "?")),
    ),
    whole && terms(whole.actor, maxTerms),
    rival &&
      block(
        "rival",
        block(
          "main",
          inline("rival-word", inline("vs", `vs ${rival.character ?? ""}`), level(rival)),
          dice(rival, maxDice),
        ),
        terms(rival, maxTerms),
      ),
    harm(roll),
    whole && footnotes(roll, whole),
    revision(roll),
  );
  if (roll.change === "undo") card.classList.add("fn-card--undone");
  if (result?.verdict) card.classList.add(`fn-card--${result.verdict}`);
  return card;
}

/**
 * `+2`, `0` or `−1`.
 * @param {number} value
 */
export function signed(value) {
  return value > 0 ? `+${numeral(value)}` : numeral(value);
}

/**
 * The ladder word, or the number where there is none.
 * @param {{total: number, word: string | null}} side
 */
export function level({ total, word }) {
  return word ?? numeral(total);
}

/**
 * A term in a few words, with what its dice came to.
 * @param {Term} term
 */
export function termText({ text, value, factor, dice }) {
  if (!text) return `${signed(value)} ${factor}`;
  return dice.length ? `${text} = ${numeral(value)}` : text;
}

/**
 * Never rounds a chance into a certainty.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  if (chance < 1 && chance >= 0.995) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

/**
 * An action's text without the marks that only the parser needs.
 * @param {string} text
 */
export function readable(text) {
  return text.replace(/@\{([^{}]*)\}|@/g, "$1").replace(/ ~(?= |$)/g, "");
}

/** @param {Date} date */
function moment(date) {
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const day = /** @type {const} */ ({ year, month: "short", day: "numeric" });
  return date.toLocaleString([], { ...day, hour: "numeric", minute: "2-digit" });
}

/** @param {number} value */
function numeral(value) {
  return String(Math.round(value * 100) / 100).replace("-", "−");
}

/** @param {Roll} roll */
function who(roll) {
  const { by, gm } = roll;
  const speaker = actorOf(roll);
  const speaks = speaker && speaker !== by;
  // A player can take any name, so the GM's seat has a mark that no name can imitate.
  const name = (/** @type {string} */ kind) => inline(gm ? `${kind} fn-gm` : kind, by);
  return speaks ? inline("who", inline("name", speaker), name("by")) : inline("who", name("name"));
}

/**
 * The character or speaker who acts, if any.
 * @param {Roll} roll
 */
function actorOf({ speaker, result }) {
  return (result && "actor" in result && result.actor.character) || speaker;
}

/** @param {Roll} roll */
function story({ before, after, result }) {
  const around = [before, after].map((text) => text?.trim());
  const title = result && "actor" in result && result.title;
  const parts = [title, around.some(Boolean) && around.join(" … ").trim(), result?.comment];
  return parts.some(Boolean) && block("comment", parts.filter(Boolean).join(" · "));
}

/**
 * @param {Result | Outcome} result
 * @param {string | null} [foe]
 */
function outcome(result, foe) {
  const word = level(result);
  const { margin, target, task, action, effect } = "actor" in result ? result : UNKNOWN;
  const against = target ? `${level(target)}${task ? ` (${task})` : ""}` : foe;
  return block(
    "outcome",
    block(
      "level",
      inline(word.length > LONG_WORD ? "word fn-word--long" : "word", word),
      result.word && inline("total", signed(result.total)),
    ),
    result.verdict &&
      block(
        "judgement",
        inline("verdict", judged(result.verdict, margin)),
        against && inline("target", `vs ${against}`),
      ),
    effect && block("effect", `${action}: ${effect}`),
  );
}

/**
 * A stand-off and a missed minimum overrule the margin.
 * @param {keyof VERDICTS} verdict
 * @param {number | null} margin
 */
function judged(verdict, margin) {
  if (verdict === "tie" && margin) return "Stand-off";
  if (verdict === "failure" && margin !== null && margin >= 0) return "Failure: below the minimum";
  return VERDICTS[verdict] + (margin ? ` by ${Math.abs(margin)}` : "");
}

/** @param {Roll} roll */
function harm(roll) {
  const { result } = roll;
  if (!result?.harm) return null;
  const { target = null, harm: whole = null } = "actor" in result ? result : {};
  const foe = target?.character ?? roll.foe ?? "the foe";
  const victim = result.harm.to === "actor" ? (actorOf(roll) ?? roll.by) : foe;
  const wound = result.harm.level ?? (whole ? `Hit for ${whole.damage}` : "Hit");
  const damage = whole?.level && (whole.graze ? " · a graze" : ` · damage ${whole.damage}`);
  return block("harm", inline("wound", wound), inline("victim", `on ${victim}${damage || ""}`));
}

/** @param {Roll} roll */
function revision({ note, changed_by, by }) {
  const text = note ?? (changed_by && changed_by !== by && `Changed by ${changed_by}`);
  return text && block("revision", text);
}

/**
 * @param {Side} side
 * @param {number} most
 */
function dice(side, most) {
  const pools = side.terms.flatMap((term) => term.dice);
  const all = pools.flatMap((pool) => pool.faces.map((_, index) => ({ pool, index })));
  const shown = all.slice(0, most).map(({ pool, index }) => die(pool, index));
  const element = inline("dice", ...shown, rest(all.length - most));
  element.classList.toggle("fn-dice--many", all.length > 5);
  if (side.natural) element.classList.add(`fn-dice--${side.natural > 0 ? "best" : "worst"}`);
  return all.length > 0 && element;
}

/**
 * @param {DicePool} pool
 * @param {number} index
 */
function die({ sides, faces, values, marks }, index) {
  const mark = marks[index];
  const face = mark === "adjusted" ? values[index] : faces[index];
  const fudge = sides === "F" && FUDGE_FACES[face + 1];
  const element = inline("die", fudge ? signed(face)[0] : numeral(face));
  if (fudge) element.classList.add("fn-die--fudge", `fn-die--${fudge}`);
  if (mark) element.classList.add(`fn-die--${mark}`);
  element.title = mark ? `d${sides}: ${numeral(faces[index])}, ${mark}` : `d${sides}`;
  return element;
}

/**
 * @param {Side} side
 * @param {number} most
 */
function terms(side, most) {
  const chips = side.terms
    .slice(0, most)
    .map((term) => inline(`term fn-term--${term.paid ? "paid" : term.factor}`, termText(term)));
  const kind = `natural fn-natural--${Number(side.natural) > 0 ? "best" : "worst"}`;
  const natural = side.natural ? inline(kind, `Natural ${signed(side.natural)}`) : null;
  return block("terms", ...chips, rest(side.terms.length - most), natural);
}

/** @param {number} count */
function rest(count) {
  return count > 0 && inline("more", `and ${count.toLocaleString("en")} more`);
}

/**
 * @param {Roll} roll
 * @param {Result} result
 */
function footnotes({ amendment }, { rolled, fatigue, luck_points, notes, target, opposed }) {
  const workings = target && !opposed && (target.terms.length > 1 || target.terms[0]?.label);
  const all = [
    amendment && `Amended with ${amendment}`,
    workings && `Difficulty: ${target.terms.map(termText).join(" ")}`,
    fatigue > 0 && `Costs ${fatigue} fatigue`,
    luck_points > 0 && `${luck_points} point${luck_points === 1 ? "" : "s"} spent`,
    !rolled && "No roll",
    ...notes,
  ].filter(Boolean);
  return all.length > 0 && block("notes", all.join(" · "));
}

/** @typedef {Node | string | false | null | undefined} Part */

/** @param {"div" | "span"} tag */
function maker(tag) {
  return (/** @type {string} */ name, /** @type {Part[]} */ ...parts) => {
    const element = document.createElement(tag);
    element.className = `fn-${name}`;
    // The spaces keep words apart when the card is read aloud, copied or shown without its CSS.
    for (const part of parts) {
      if (part) element.append(...(element.firstChild ? [" ", part] : [part]));
    }
    return element;
  };
}

const block = maker("div");
const inline = maker("span");
