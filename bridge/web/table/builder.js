// Buttons that edit the action in the chat box, so that a newcomer needs no syntax. The bridge
// says which there are, and makes each edit.

import { fill, h } from "../dom.js";
import { button } from "./controls.js";

/** @import { Built } from "../protocol.js" */
/** @import { Composer } from "./composer.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {Composer} composer
 */
export function builderPanel(session, composer) {
  const panel = h("div", { class: "fn-builder" });
  /** @type {Map<string, HTMLElement>} */
  const buttons = new Map();
  let asking = new AbortController();
  /** @type {string | undefined} The text that the buttons show. */
  let shown;

  /** @param {Built} built */
  function show({ text, groups }) {
    shown = text;
    if (!buttons.size) fill(panel, ...groups.map(group));
    for (const { pick, chosen } of groups.flatMap(({ choices }) => choices)) {
      buttons.get(pick)?.setAttribute("aria-pressed", String(chosen));
    }
  }

  /** @param {Built["groups"][number]} offered */
  function group({ title, choices }) {
    const toolbar = h("div", { role: "toolbar", "aria-label": title });
    for (const { label, aside, pick } of choices) {
      const content = [h("span", {}, label), " ", h("small", {}, aside)];
      const element = button(content, () => composer.pick(pick), { tabindex: -1 });
      buttons.set(pick, toolbar.appendChild(element));
    }
    roveFocus(toolbar, [...toolbar.querySelectorAll("button")]);
    return h("section", { class: "fn-choices" }, h("h2", {}, title), toolbar);
  }

  async function catchUp() {
    const unseen = buttons.size > 0 && !panel.clientWidth && composer.text !== "";
    asking.abort();
    if (unseen || shown === composer.text) return;
    asking = new AbortController();
    const request = /** @type {const} */ ({ type: "build", text: composer.text });
    // The preview tells of a text that is refused.
    await session.client.request(request, asking).then(show, () => {});
  }

  composer.addEventListener("pause", catchUp);
  composer.addEventListener("built", (event) => {
    asking.abort();
    show(/** @type {CustomEvent<Built>} */ (event).detail);
  });
  new ResizeObserver(catchUp).observe(panel);
  catchUp();
  return panel;
}

/**
 * Makes a group one stop for Tab, with the arrow keys moving inside it.
 * @param {HTMLElement} toolbar
 * @param {HTMLElement[]} buttons
 */
function roveFocus(toolbar, buttons) {
  /** @type {Record<string, number>} */
  const steps = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };
  buttons[0].tabIndex = 0;
  toolbar.addEventListener("focusin", ({ target }) => {
    for (const button of buttons) button.tabIndex = button === target ? 0 : -1;
  });
  toolbar.onkeydown = (event) => {
    if (!(event.key in steps)) return;
    event.preventDefault();
    const index = buttons.findIndex((button) => button === event.target) + steps[event.key];
    buttons.at(index % buttons.length)?.focus();
  };
}
