// The table's title, the luck pool and the seat's name.

import { fill, h } from "../dom.js";

/** @import { LuckPool } from "../protocol.js" */
/** @import { Session } from "./session.js" */

const MOST_PIPS = 8;

/** @param {Session} session */
export function header(session) {
  const { table } = session.welcome;
  const luck = h("span", { class: "fn-luck" });
  const seat = h("span", { class: "fn-seat" }, session.name);
  session.watch(({ pool, name }) => {
    fill(luck, ...(pool ? luckParts(pool) : []));
    seat.textContent = name;
  });
  return h("header", { class: "fn-header" }, h("h1", {}, table.title), luck, seat);
}

/** @param {LuckPool} pool */
function luckParts({ points, size }) {
  if (points === null || size === null) return ["Luck hidden"];
  const pips = Array.from({ length: size > MOST_PIPS ? 0 : size }, (_, index) =>
    h("span", { class: index < points ? "fn-pip fn-pip--full" : "fn-pip" }),
  );
  return [`Luck ${points}/${size}`, ...pips];
}
