// Runs for as long as the room is open, and tells of rolls while the popover is closed.

import { connect } from "../../web/seat.js";
import { watchGMState } from "../gm-state.js";
import { knockText } from "../wording.js";
import { remind, tellOf } from "./notices.js";
import { followRoom } from "./room.js";
import { OBR } from "./sdk.js";

OBR.onReady(() => {
  const seating = followRoom({
    join({ link, name, options }) {
      const client = connect(link, name, { ...options, asks: true });
      tellOf(client);
      watchGMState(client, ({ links, knocks }) => {
        if (links) seating.passOn(links.player);
        for (const knock of knocks ?? []) remind(knock.id, knockText(knock));
      });
      return client;
    },
  });
});
