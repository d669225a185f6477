// Questions that wait for one press, over a tabletop's own page.

import { h } from "../web/dom.js";
import { guarded } from "../web/press.js";

/**
 * @typedef {object} Prompt
 * @property {string} id
 * @property {string} text
 * @property {Record<string, () => Promise<unknown>>} buttons By label. The first is the usual one.
 */

export class Prompts {
  element = h("div", { class: "fn-prompts", role: "log" });
  /** @type {Map<string, HTMLElement>} */
  #shown = new Map();

  /**
   * Shows these and no others. One that is already shown stays as it is.
   * @param {Prompt[]} prompts
   */
  show(prompts) {
    for (const [id, element] of this.#shown) {
      if (prompts.some((prompt) => prompt.id === id)) continue;
      element.remove();
      this.#shown.delete(id);
    }
    for (const prompt of prompts.filter(({ id }) => !this.#shown.has(id))) {
      this.#shown.set(prompt.id, this.element.appendChild(render(prompt)));
    }
  }
}

/** @param {Prompt} prompt */
function render({ text, buttons }) {
  const element = h("div", { class: "fn-prompt", role: "group" }, h("p", {}, text));
  for (const [label, act] of Object.entries(buttons)) {
    element.append(h("button", { type: "button", onclick: guarded(act, element) }, label));
  }
  return element;
}
