// Runs for as long as the room is open. A GM's holds the table, and everyone's tells of rolls.

import { describe } from "../../../web/engine/keeping.js";
import { connect } from "../../../web/seat.js";
import { remind, tellOf } from "../notices.js";
import { OBR } from "../sdk.js";
import { openDoorway } from "./doorway.js";
import { followRoom } from "./room.js";

/** @import { Client } from "../../../web/client.js" */
/** @import { ClientOptions } from "../../../web/client-types.js" */

OBR.onReady(() => followRoom({ name: "background", join, keep }));

/**
 * @param {string} link
 * @param {ClientOptions["openSocket"]} openSocket
 */
function join(link, openSocket) {
  const client = connect(link, undefined, { account: OBR.player.id, openSocket, asks: true });
  tellOf(client);
  return client;
}

/** @param {import("../../../web/engine/browser-table.js").BrowserTable} table */
async function keep(table) {
  /** @type {Client | undefined} */
  let client;
  let copy = "";
  table.watch((status) => {
    if (status.state === "loading") return;
    if (status.state !== "open") return remind(status.state, `${describe(status)[0]}.`);
    if (status.copy === copy) return;
    copy = status.copy;
    client?.close();
    client = join(status.link, () => table.openSocket());
  });
  const shut = await openDoorway(table);
  return () => {
    client?.close();
    shut();
  };
}
