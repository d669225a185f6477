// What the GM can change of one seat.

import { h } from "../dom.js";
import { button, copyField, field, row } from "./controls.js";
import { confirmed, inquire } from "./dialog.js";

/** @import { Request, Seat } from "../protocol.js" */
/** @import { Session } from "./session.js" */

const MOST = 1000;

/**
 * Shows a link to one seat, which is made if need be. Gives whether that worked.
 * @param {Session} session
 * @param {string} seat
 */
export async function invite(session, seat) {
  const answer = await session.change({ type: "invite", seat });
  if (!answer) return false;
  const { input, element } = copyField(`The link for ${seat} alone`);
  input.value = answer.link;
  const advice = h("p", {}, "It opens their seat on any device, and signs nobody out.");
  inquire(`Invite ${seat}`, () => ({ body: [advice, element], dismissal: "Done" }));
  return true;
}

/**
 * Each field sends its own value alone, so that none writes back another's stale one.
 * @param {Session} session
 * @param {string} seat
 */
export function seatEditor(session, seat) {
  const size = numberField(session, 0, (size) => ({ type: "set_pool", seat, size }));
  const points = numberField(session, 0, (left) => ({ type: "set_pool", seat, points: left ?? 0 }));
  const modifier = numberField(session, -MOST, (amount) => ({
    type: "set_modifier",
    seat,
    modifier: amount ?? 0,
  }));
  const hidden = h("input", { type: "checkbox", onchange: hide });
  const steps = [-1, 1].map((step) => pointStep(session, seat, step));
  const presence = h("small");
  let hiding = 0;
  size.input.placeholder = "none";

  async function hide() {
    hiding++;
    await session.change({ type: "set_pool", seat, hidden: hidden.checked });
    hiding--;
  }

  /** @param {Seat} now */
  function update(now) {
    presence.textContent = now.online ? "online" : "away";
    presence.classList.toggle("fn-online", now.online);
    size.show(now.pool?.size);
    points.show(now.pool?.points);
    modifier.show(now.modifier);
    if (!hiding) hidden.checked = now.hides_pool;
    for (const control of [points.input, ...steps]) control.disabled = !now.pool;
  }

  async function signOut() {
    const consequence = "Their links stop working. They keep their names, points and characters.";
    if (!(await confirmed(`Sign ${seat} out everywhere?`, consequence, "Sign out"))) return;
    const done = await session.change({ type: "replace_token", role: "player", seat });
    if (done) await invite(session, seat);
  }

  async function free() {
    const consequence = "Their names, points and characters are deleted. Their rolls stay.";
    if (!(await confirmed(`Free the seat of ${seat}?`, consequence, "Free it"))) return;
    await session.change({ type: "free_seat", seat });
  }

  const element = h(
    "li",
    { class: "fn-seat-editor", role: "group", "aria-label": seat },
    row(
      h("div", { class: "fn-title" }, h("strong", {}, seat), " ", presence),
      h("label", { class: "fn-check" }, hidden, "Hide pool"),
      ...steps,
    ),
    row(
      field("Pool size", size.input),
      field("Points left", points.input),
      field("Hidden modifier", modifier.input),
    ),
    row(
      !session.local && button("Their link", () => invite(session, seat)),
      !session.local && button("Sign out…", signOut),
      button("Free seat…", free),
    ),
  );
  return { element, update };
}

/**
 * A button that gives or takes one point with each tap.
 * @param {Session} session
 * @param {string} seat
 * @param {number} points
 */
export function pointStep(session, seat, points) {
  const label = points > 0 ? `Give ${seat} a point` : `Take a point from ${seat}`;
  const onclick = () => session.change({ type: "give_points", seat, points });
  return h("button", { type: "button", "aria-label": label, onclick }, points > 0 ? "+1" : "−1");
}

/**
 * A whole number that follows the table, except while it is being typed or saved.
 * @param {Session} session
 * @param {number} min
 * @param {(value: number | null) => Request} requestFor
 */
function numberField(session, min, requestFor) {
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
