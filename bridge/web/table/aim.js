// What the next rolls are for, and what they are against.

import { fill, h } from "../dom.js";
import { button, field, row, select } from "./controls.js";
import { pickTrait } from "./picker.js";

/** @import { Picked } from "./picker.js" */
/** @import { Session } from "./session.js" */

export class Aim {
  /** @type {Picked | null} */
  #target = null;
  #against = button("", () => this.#choose(), { class: "fn-against" });
  #clear = button("×", () => this.#set(null), { "aria-label": "Against nothing" });

  /**
   * @param {Session} session
   * @param {string} [actor] A character that cannot be its own target.
   */
  constructor(session, actor) {
    const { actions } = session.welcome.rules;
    this.session = session;
    this.actor = actor;
    this.action = select({ "": "plain", ...Object.fromEntries(actions.map((a) => [a, a])) });
    this.action.onchange = () => this.#set(this.#target);
    this.element = row(
      actions.length > 0 && field("Action", this.action),
      h("div", { class: "fn-field" }, h("span", {}, "Against"), this.#against),
      this.#clear,
    );
    this.element.classList.add("fn-aim");
    this.#set(null);
  }

  /** What follows the actor's trait, such as `, attack vs Captain: Sword`. */
  get text() {
    const action = this.action.value && `, ${this.action.value}`;
    return this.#target ? `${action} vs ${this.#target.text}` : action;
  }

  async #choose() {
    const picked = await pickTrait(this.session, "Against", "foe", this.actor);
    if (picked) this.#set(picked);
  }

  /** @param {Picked | null} target */
  #set(target) {
    this.#target = target;
    fill(this.#against, target?.label ?? "Choose…");
    this.#against.setAttribute("aria-label", `Against: ${target?.label ?? "choose"}`);
    this.#against.classList.toggle("fn-set", Boolean(target));
    this.action.classList.toggle("fn-set", Boolean(this.action.value));
    this.#clear.disabled = !target;
  }
}
