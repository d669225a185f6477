// The bridge's messages. docs/protocol.md says what they mean.
// Made from the schema by `python -m scripts.protocol_types`, so change the models instead.

export * from "./client-types.js";

export type Role = Welcome["role"];
export type Visibility = LimitedRoll["visibility"];
export type Scope = SavedName["scope"];
export type Factor = Term["factor"];
export type Mark = NonNullable<DicePool["marks"][number]>;
export type Names = NonNullable<RollRequest["names"]>;

/** Either view of a roll. Tell a whole result from an outcome by `"actor" in result`. */
export type Roll = Omit<LimitedRoll, "result"> &
  Partial<Omit<WholeRoll, keyof LimitedRoll>> & { result: Result | Outcome | null };

export type Answer = Exclude<Extract<BridgeMessage, { id: string }>, Welcome | ErrorAnswer>;

export type Request =
  | HistoryRequest
  | RollRequest
  | AgainRequest
  | AmendRequest
  | ChatRequest
  | PreviewRequest
  | OddsRequest
  | ParseRequest
  | BuildRequest
  | Roll20Request
  | RollsRequest
  | StateRequest
  | SetNameRequest
  | UnsetNameRequest
  | SetPoolRequest
  | GivePointsRequest
  | RenewPoolsRequest
  | SetModifierRequest
  | InviteRequest
  | AdmitRequest
  | RenameRequest
  | FreeSeatRequest
  | FreeSeatsRequest
  | ReplaceTokenRequest;

export type BridgeMessage =
  | Welcome
  | ResultAnswer
  | HistoryAnswer
  | OddsAnswer
  | Parsed
  | Built
  | Macro
  | Notice
  | Token
  | State
  | ErrorAnswer
  | Rolled
  | Changed;

/** The answer to each request. */
export interface Answers {
  history: HistoryAnswer;
  roll: ResultAnswer;
  again: ResultAnswer;
  amend: ResultAnswer;
  chat: ResultAnswer | OddsAnswer | Notice;
  preview: OddsAnswer | Notice;
  odds: OddsAnswer;
  parse: Parsed;
  build: Built;
  roll20: Macro;
  rolls: HistoryAnswer;
  state: State;
  set_name: Notice;
  unset_name: Notice;
  set_pool: Notice;
  give_points: Notice;
  renew_pools: Notice;
  set_modifier: Notice;
  invite: Token;
  admit: Notice;
  rename: Notice;
  free_seat: Notice;
  free_seats: Notice;
  replace_token: Token;
}

/** Lets someone who knocks into the seat that they ask for, or turns them away. */
export interface AdmitRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  type: "admit";
  knock: string;
  allow?: boolean;
}

/** Rolls the last expression anew. Without a `visibility`, it is as hidden as before. */
export interface AgainRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  names?: Record<string, string | number> | null;
  speaker?: string | null;
  visibility?: "public" | "mystery" | "gm" | "blind" | "self";
  type: "again";
  times?: number;
}

/** Adds terms to the last roll, with the same dice. */
export interface AmendRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  names?: Record<string, string | number> | null;
  speaker?: string | null;
  visibility?: "public" | "mystery" | "gm" | "blind" | "self";
  type: "amend";
  text: string;
}

/** Asks for the choices that make up an action, and for its text after one `pick`. */
export interface BuildRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  names?: Record<string, string | number> | null;
  speaker?: string | null;
  visibility?: "public" | "mystery" | "gm" | "blind" | "self";
  type: "build";
  text: string;
  pick?: string | null;
}

export interface Built {
  type: "built";
  id: string;
  text: string;
  groups: Array<ChoiceGroup>;
}

export interface Changed {
  type: "changed";
}

/** Carries out a chat message. */
export interface ChatRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  names?: Record<string, string | number> | null;
  speaker?: string | null;
  visibility?: "public" | "mystery" | "gm" | "blind" | "self";
  text: string;
  bare?: boolean;
  audience?: "asker" | "everyone";
  type: "chat";
}

export interface Choice {
  label: string;
  aside: string;
  pick: string;
  chosen: boolean;
}

export interface ChoiceGroup {
  title: string;
  choices: Array<Choice>;
}

export interface CommaWord {
  word: string;
  factor: string;
  value: number;
}

export interface ErrorAnswer {
  type: "error";
  id: string;
  error: BridgeProblem;
}

/** Frees a seat's name, and closes its connections. */
export interface FreeSeatRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  type: "free_seat";
  seat: string;
}

/** Frees several seats at once. */
export interface FreeSeatsRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  type: "free_seats";
  seats: Array<string>;
}

/** Adds points to a pool, or takes them, and leaves its size. */
export interface GivePointsRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  type: "give_points";
  seat: string;
  points: number;
}

/** Joins a table; the first message on a socket. `key` makes it safe to repeat. */
export interface HelloRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  type: "hello";
  token: string;
  name?: string | null;
  key?: string | null;
  knock?: boolean;
  echo?: boolean;
  since?: string | null;
}

/** Asks for the rolls before one, or the latest. */
export interface HistoryRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  type: "history";
  before?: string | null;
  limit?: number;
}

export interface HistoryAnswer {
  type: "history";
  id: string;
  rolls: Array<Roll>;
  more: boolean;
}

/** Asks for a link to one seat, which is made if need be. Nobody is signed out. */
export interface InviteRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  type: "invite";
  seat: string;
}

export interface KnockInfo {
  id: string;
  name: string;
  number: number;
}

export interface LimitedRoll {
  id: string;
  by: string;
  gm: boolean;
  speaker: string | null;
  at: string;
  visibility: "public" | "mystery" | "gm" | "blind" | "self";
  amends: string | null;
  result: Outcome | null;
}

export interface Links {
  gm: string;
  player: string;
  overlay: string;
}

export interface Macro {
  type: "macro";
  id: string;
  text: string;
}

export interface SavedName {
  name: string;
  text: string;
  scope: "seat" | "table" | "secret";
}

/** Which saved name is meant. */
export interface NameKey {
  name: string;
  scope?: "seat" | "table" | "secret";
}

export interface Notice {
  type: "notice";
  id: string;
  text: string;
}

/** Asks for exact odds. */
export interface OddsRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  names?: Record<string, string | number> | null;
  speaker?: string | null;
  visibility?: "public" | "mystery" | "gm" | "blind" | "self";
  type: "odds";
  text: string;
}

export interface OddsAnswer {
  type: "odds";
  id: string;
  odds: Odds;
}

export interface Odds {
  text: string;
  ruleset: string;
  line: string;
  rows: Array<OddsRow>;
  target: number | null;
  success: number | null;
  verdicts: Partial<Record<Verdict, number>>;
  mean: number;
  variance: number;
  cut: boolean;
  short_by: number | null;
  with_luck: number | null;
}

export interface OddsRow {
  total: number;
  word: string | null;
  chance: number;
  at_least: number;
  exact: string | null;
}

export interface Outcome {
  total: number;
  word: string | null;
  verdict: Verdict | null;
  comment: string | null;
  line: string;
}

/** Asks for the canonical text and the syntax tree. */
export interface ParseRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  type: "parse";
  text: string;
}

export interface Parsed {
  type: "parsed";
  id: string;
  text: string;
  tree: Record<string, unknown>;
}

export interface DicePool {
  sides: number | "F";
  faces: Array<number>;
  values: Array<number>;
  marks: Array<"dropped" | "rerolled" | "exploded" | "adjusted" | "counted" | null>;
}

export interface LuckPool {
  points: number | null;
  size: number | null;
  hidden: boolean;
}

/** Checks a chat message, and gives the odds of a roll. */
export interface PreviewRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  names?: Record<string, string | number> | null;
  speaker?: string | null;
  visibility?: "public" | "mystery" | "gm" | "blind" | "self";
  text: string;
  bare?: boolean;
  audience?: "asker" | "everyone";
  type: "preview";
}

export interface BridgeProblem {
  code:
    | "bad_request"
    | "name_needed"
    | "name_taken"
    | "waiting"
    | "unauthorized"
    | "forbidden"
    | "unknown_roll"
    | "rate_limited"
    | "storage"
    | "internal"
    | "syntax"
    | "unknown_name"
    | "factor_not_allowed"
    | "bad_luck"
    | "not_enough_luck_points"
    | "bad_faces"
    | "math"
    | "limit";
  message: string;
  span: [number, number] | null;
  hint: string | null;
}

/** Renames the GM's seat. */
export interface RenameRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  type: "rename";
  name: string;
}

/** Fills one seat's pool, or all. */
export interface RenewPoolsRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  type: "renew_pools";
  seat?: string | null;
}

/** Replaces a role's token, or all those of one seat. */
export interface ReplaceTokenRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  type: "replace_token";
  role: "gm" | "player" | "overlay";
  seat?: string | null;
}

export interface Result {
  total: number;
  word: string | null;
  verdict: Verdict | null;
  comment: string | null;
  line: string;
  margin: number | null;
  opposed: boolean;
  rolled: boolean;
  fatigue: number;
  luck_points: number;
  notes: Array<string>;
  actor: Side;
  target: Side | null;
  task: string | null;
  ruleset: string;
  text: string;
}

export interface ResultAnswer {
  type: "result";
  id: string;
  roll: Roll;
  more: Array<Roll>;
  errors: Array<BridgeProblem>;
  shared: Array<LimitedRoll>;
  notice: string;
}

/** Rolls one expression. Only the GM may give `faces`. */
export interface RollRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  names?: Record<string, string | number> | null;
  speaker?: string | null;
  visibility?: "public" | "mystery" | "gm" | "blind" | "self";
  type: "roll";
  text: string;
  times?: number;
  faces?: Array<number> | null;
}

/** Asks for a native Roll20 macro. */
export interface Roll20Request {
  id?: string;
  as?: string | null;
  user?: string | null;
  names?: Record<string, string | number> | null;
  speaker?: string | null;
  visibility?: "public" | "mystery" | "gm" | "blind" | "self";
  type: "roll20";
  text: string;
}

export interface Rolled {
  type: "rolled";
  roll: Roll;
  replay: boolean;
}

/** Asks for the rolls with these ids. */
export interface RollsRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  type: "rolls";
  ids: Array<string>;
}

export interface Rules {
  name: string;
  dice: string;
  luck_point_cap: number;
  ladder: Array<Rung>;
  comma_words: Array<CommaWord>;
}

export interface Rung {
  value: number;
  word: string;
  words: Array<string>;
}

export interface Seat {
  name: string;
  online: boolean;
  pool: LuckPool | null;
  hides_pool: boolean;
  modifier: number;
  used: boolean;
}

/** Sets the hidden modifier of a seat's mystery rolls. */
export interface SetModifierRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  type: "set_modifier";
  seat: string;
  modifier: number;
}

/** Saves a trait, macro, task or action, in place of the name that it `replaces`. */
export interface SetNameRequest {
  name: string;
  scope?: "seat" | "table" | "secret";
  id?: string;
  as?: string | null;
  user?: string | null;
  type: "set_name";
  text: string;
  replaces?: NameKey | null;
}

/** Changes a seat's pool of points. What is left out stays; a null `size` ends the pool. */
export interface SetPoolRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  type: "set_pool";
  seat: string;
  size?: number | null;
  points?: number | null;
  hidden?: boolean | null;
}

export interface Side {
  total: number;
  word: string | null;
  terms: Array<Term>;
}

/** Asks for all that a seat's page shows besides rolls. Subscribes to `changed`. */
export interface StateRequest {
  id?: string;
  as?: string | null;
  user?: string | null;
  type: "state";
}

export interface State {
  type: "state";
  id: string;
  name: string;
  names: Array<SavedName>;
  pool: LuckPool | null;
  link: string;
  seats: Array<Seat> | null;
  knocks: Array<KnockInfo> | null;
  links: Links | null;
}

export interface TableInfo {
  id: string;
  title: string;
}

export interface Term {
  factor:
    | "capability"
    | "support"
    | "hindrance"
    | "conditions"
    | "wounds"
    | "time"
    | "effort"
    | "luck"
    | "modifier"
    | "difficulty";
  label: string | null;
  value: number;
  text: string;
  dice: Array<DicePool>;
}

export interface Token {
  type: "token";
  id: string;
  token: string;
  link: string;
}

/** Forgets a name. */
export interface UnsetNameRequest {
  name: string;
  scope?: "seat" | "table" | "secret";
  id?: string;
  as?: string | null;
  user?: string | null;
  type: "unset_name";
}

/** How an action against a target went. Each equals its string. */
export type Verdict = "failure" | "tie" | "success" | "success_with_style";

export interface Welcome {
  type: "welcome";
  id: string;
  protocol: 1;
  role: "gm" | "player" | "overlay";
  name: string | null;
  seat_token: string;
  table: TableInfo;
  rules: Rules;
  latest: string;
}

export interface WholeRoll {
  id: string;
  by: string;
  gm: boolean;
  speaker: string | null;
  at: string;
  visibility: "public" | "mystery" | "gm" | "blind" | "self";
  amends: string | null;
  result: Result;
  amendment: string | null;
  physical: boolean;
  before: string;
  after: string;
}
