// What needs attention, whichever panel is open. It sits above the chat box, so no panel moves.

import { fill, h } from "../dom.js";
import { button, row } from "./controls.js";

/** @import { State } from "../protocol.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function prompts(session) {
  const trouble = h("p", { class: "fn-trouble", role: "status" });
  session.on("status", ({ state, message }) => fill(trouble, state !== "online" && message));
  const knocking = h("div", { role: "alert" });
  session.follow(
    ({ knocks }) => knocks ?? [],
    (knocks) => fill(knocking, ...knocks.map((knock) => knockPrompt(session, knock))),
  );
  return h("div", { class: "fn-prompts" }, trouble, knocking);
}

/**
 * @param {Session} session
 * @param {NonNullable<State["knocks"]>[number]} knock
 */
function knockPrompt(session, { id, name, number }) {
  const admit = (/** @type {boolean} */ allow) => () =>
    session.change({ type: "admit", knock: id, allow });
  return prompt(
    `Someone asks for the seat of ${name}`,
    `Check that ${name} sees the number ${number}.`,
    button("Turn away", admit(false)),
    button("Let in", admit(true), { class: "fn-primary" }),
  );
}

/**
 * @param {string} title
 * @param {string} detail
 * @param {HTMLElement[]} buttons
 */
function prompt(title, detail, ...buttons) {
  const text = h("p", {}, h("strong", {}, title), " ", h("span", {}, detail));
  return h(
    "div",
    { class: "fn-prompt", role: "group", "aria-label": title },
    text,
    row(...buttons),
  );
}
