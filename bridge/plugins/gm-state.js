// The table's state, for a plugin that watches on the GM's behalf.

/** @import { Client } from "../web/client.js" */
/** @import { State } from "../web/protocol.js" */

const GAP_MS = 500;

/**
 * Tells `watcher` of each new state while the client is the GM's. A burst of changes is one request.
 * @param {Client} client
 * @param {(state: State) => void} watcher
 */
export function watchGMState(client, watcher) {
  let isDue = false;

  async function look() {
    isDue = false;
    // A client that cannot ask says so in its status, and the next welcome asks again.
    const state = await client.request({ type: "state" }).catch(() => null);
    if (state) watcher(state);
  }

  client.on("welcome", ({ role }) => role === "gm" && look());
  client.on("changed", () => {
    if (isDue || client.welcome?.role !== "gm") return;
    isDue = true;
    setTimeout(look, GAP_MS);
  });
}
