// Fields that are saved as they change, and otherwise follow the table.

import { h } from "../dom.js";

/** @import { Request } from "../protocol.js" */
/** @import { Session } from "./session.js" */

export const MOST = 1000;

/**
 * A whole number. `show` leaves it alone while it is being typed or saved.
 * @param {Session} session
 * @param {number} min
 * @param {(value: number | null) => Request} requestFor
 */
export function numberField(session, min, requestFor) {
  const input = h("input", { type: "number", min, max: MOST });
  let typing = false;
  let saving = 0;
  input.oninput = () => (typing = true);
  input.onblur = () => (typing = false);
  input.onchange = async () => {
    typing = false;
    if (!input.validity.valid) {
      session.say(`That takes a whole number from ${min} to ${MOST}.`, "problem");
      return session.refresh();
    }
    saving++;
    await session.change(requestFor(input.value ? input.valueAsNumber : null));
    saving--;
  };
  const show = (/** @type {number | null | undefined} */ value) => {
    if (!typing && !saving) input.value = String(value ?? "");
  };
  return { input, show };
}

/**
 * @param {Session} session
 * @param {(checked: boolean) => Request} requestFor
 */
export function checkField(session, requestFor) {
  const input = h("input", { type: "checkbox" });
  let saving = 0;
  input.onchange = async () => {
    saving++;
    await session.change(requestFor(input.checked));
    saving--;
  };
  const show = (/** @type {boolean} */ checked) => {
    if (!saving) input.checked = checked;
  };
  return { input, show };
}
