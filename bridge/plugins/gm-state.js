// The table's state, for a plugin that watches on the GM's behalf.

import { sparingly } from "../web/sparingly.js";

/** @import { Client } from "../web/client.js" */
/** @import { State } from "../web/protocol.js" */

/**
 * Tells `watcher` of each new state while the client is the GM's.
 * @param {Client} client
 * @param {(state: State) => void} watcher
 */
export function watchGMState(client, watcher) {
  const look = sparingly(async () => {
    if (client.welcome?.role !== "gm") return;
    // A client that cannot ask says so in its status, and the next welcome asks again.
    const state = await client.request({ type: "state" }).catch(() => null);
    if (state) watcher(state);
  });
  client.on("welcome", look);
  client.on("changed", look);
}
