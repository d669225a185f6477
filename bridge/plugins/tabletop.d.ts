// What a tabletop does for seating.js.

import type { Client } from "../web/client.js";

export interface Member {
  /** Names the room and the user, since a browser can serve several of each. */
  owner: string;
  /** Names the user, in every room. */
  account: string;
  name: string;
  /** The tabletop's word, which grants nothing at the table. */
  isGM: boolean;
  /** As the room holds it, where anyone may have changed it. */
  playersLink: unknown;
}

export interface Entry extends Pick<Member, "owner"> {
  link: string;
  /** For `connect` or `mountTable`. */
  options: { account: string };
  /** Whether it is the GM's link or a seat's, rather than the players'. */
  isOwn: boolean;
  name?: string;
}

export interface Tabletop {
  member(): Promise<Member>;
  /** Gives the players' link to the room, where every member can read it. */
  publish(playersLink: string): Promise<void>;
  join(entry: Entry): Client;
  /** The member is at no table. */
  left?(): void;
}
