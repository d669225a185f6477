// The odds of an action, as a headline and a histogram.

import { level, percent, signed } from "../card.js";
import { h } from "../dom.js";

/** @import { Odds, OddsRow } from "../protocol.js" */

const MOST_BARS = 25;
const MOST_WHOLE = 13;
const NEGLIGIBLE = 0.0005;
const LABEL_GAP = 5;
const HARMED = { target: "to harm", actor: "to be harmed" };

/** @param {Odds} odds */
export function renderOdds(odds) {
  return h("div", { class: "fn-odds" }, headline(odds), odds.rows.length > 1 && chart(odds));
}

/** @param {Odds} odds */
function chart(odds) {
  const bars = barsOf(odds.rows);
  const tallest = Math.max(...bars.map(({ chance }) => chance));
  const columns = bars.map(({ first, last, chance }) => {
    const name = first === last ? level(first) : `${level(first)} to ${level(last)}`;
    const bar = h("span", { class: "fn-bar" });
    bar.style.setProperty("--fn-share", String(chance / tallest));
    const element = h(
      "div",
      {
        class: `fn-column fn-column--${tone(odds, first.total)}`,
        title: `${name}: ${percent(chance)}`,
      },
      bars.length <= MOST_WHOLE && h("span", { class: "fn-chance" }, percent(chance)),
      bar,
      first.word !== null && h("span", { class: "fn-number" }, signed(first.total)),
      h("span", { class: "fn-label" }, level(first)),
    );
    return { element, weight: first.total === odds.target ? 1 : chance };
  });
  // A screen reader gets the headline alone, as it hears this after every pause in typing.
  const figure = h("div", { class: "fn-chart", "aria-hidden": "true" });
  figure.append(...columns.map(({ element }) => element));
  const weightiest = columns.sort((a, b) => b.weight - a.weight).map(({ element }) => element);
  new ResizeObserver(() => {
    for (const kind of [".fn-chance", ".fn-number", ".fn-label"]) {
      thin(
        weightiest.flatMap((column) => [...column.querySelectorAll(kind)]),
        figure.getBoundingClientRect(),
      );
    }
  }).observe(figure);
  return figure;
}

/**
 * Hides each label that would touch one before it in the list, or stick out of the chart.
 * @param {Element[]} labels
 * @param {DOMRect} frame
 */
function thin(labels, frame) {
  /** @type {DOMRect[]} */
  const shown = [];
  for (const label of labels) {
    const box = label.getBoundingClientRect();
    const clear = (/** @type {DOMRect} */ other) =>
      box.left >= other.right + LABEL_GAP || box.right <= other.left - LABEL_GAP;
    const fits = box.left > frame.left - 1 && box.right < frame.right + 1 && shown.every(clear);
    label.classList.toggle("fn-crowded", !fits);
    if (fits) shown.push(box);
  }
}

/** @param {Odds} odds */
function headline({ rows, success, verdicts, mean, with_luck, harm }) {
  const likeliest = rows.reduce((best, row) => (row.chance > best.chance ? row : best));
  const certain = rows.length === 1;
  const usual =
    likeliest.word ??
    (certain ? level(likeliest) : mean.toLocaleString("en", { maximumFractionDigits: 1 }));
  const kind = certain ? "for certain" : likeliest.word ? "most likely" : "on average";
  const details = [
    verdicts.success_with_style && `${percent(verdicts.success_with_style)} with style`,
    verdicts.tie && `${percent(verdicts.tie)} to tie`,
    ...Object.entries(HARMED).map(([side, what]) => {
      const chance = harm.reduce((sum, each) => sum + (each.to === side ? each.chance : 0), 0);
      return chance && `${percent(chance)} ${what}`;
    }),
    certain && success !== null && `${usual} for certain`,
    certain && with_luck !== null && `${percent(with_luck)} if you add ~ to roll`,
  ];
  return h(
    "p",
    { class: "fn-headline" },
    h("strong", {}, success === null ? usual : percent(success)),
    " ",
    h("span", {}, [success === null ? kind : "to succeed", ...details].filter(Boolean).join(" · ")),
  );
}

/**
 * Against dice, no total is sure to succeed or to fail.
 * @param {Odds} odds
 * @param {number} total
 */
function tone({ target, verdicts }, total) {
  if (target === null) return "plain";
  if (total === target && verdicts.tie) return "tie";
  return total >= target ? "success" : "failure";
}

/**
 * One bar a total. Where those are too many, the thin tails go and neighbours share a bar.
 * @param {OddsRow[]} rows
 */
function barsOf(rows) {
  const inBody = (/** @type {OddsRow} */ { chance, at_least }) =>
    at_least > NEGLIGIBLE && at_least - chance < 1 - NEGLIGIBLE;
  const body = rows.length > MOST_WHOLE ? rows.filter(inBody) : rows;
  const size = Math.ceil(body.length / MOST_BARS);
  return Array.from({ length: Math.ceil(body.length / size) }, (_, index) => {
    const group = body.slice(index * size, (index + 1) * size);
    const chance = group.reduce((sum, row) => sum + row.chance, 0);
    return { first: group[0], last: group[group.length - 1], chance };
  });
}
