// What passes between the pages of one browser and the worker that holds their table.

import type { Call, Reply } from "./calls.js";

/** Someone whom the page vouches for: their name, and their id on its platform. */
export type User = [name: string, id: string];

/** A copy's id is new with each table that is made or loaded, so no two browsers share one. */
export type Holding =
  | { state: "loading"; progress: number | null }
  | { state: "failed"; message: string }
  | { state: "empty" }
  | { state: "damaged"; message: string }
  | { state: "open"; copy: string; link: string; rules: string };

/** A `Holding`, beside what the world, room or site remembers of its table. */
export type TableStatus =
  Exclude<Holding, { state: "empty" }> | { state: "lost" } | { state: "superseded" };

export interface LineMessage {
  line: string;
  /** Without one, the line closes. */
  message?: string;
  user?: User;
  code?: number;
  reason?: string;
}

export type ToKeeper = { asks: "holding" } | Call | { toTable: LineMessage };
export type FromKeeper = { holding: Holding } | Reply | { toPages: LineMessage[] };
/** From a page whose worker has failed, for those that start none. */
export type Failed = { failed: string };

/** Names the copy that is in use. It is kept apart from the browser's storage, which may go. */
export interface Bookmark {
  get(): string | undefined;
  set(copy: string): unknown;
}
