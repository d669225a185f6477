// The library's verbs in JavaScript. docs/javascript.md says what they do.

import type { Amendment, Odds, Outcome, Problem, Result } from "../protocol.js";

export type { Odds, Outcome, Result };

export interface LoadOptions {
  /** In a browser: where the package's `runtime` folder is served, if not beside this module. */
  runtime?: string | URL;
  /** In a browser: called with the share that has been downloaded, from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** What `read_ruleset` gives. */
export interface Ruleset {
  readonly name: string;
  readonly toml: string;
}

export type Definitions = Record<string, string | number> | Map<string, string | number>;

export interface Character {
  names: Definitions;
  /** The wound levels that it has marked, in the ruleset's words. */
  wounds?: string[];
  fatigue?: number;
}

export interface RulesOption {
  rules?: "fudge" | "fate" | Ruleset;
}

export interface Meanings extends RulesOption {
  names?: Definitions;
  characters?: Record<string, Definitions | Character> | Array<Character & { name: string }>;
}

export interface OddsOptions extends Meanings {
  /** The actor's pool; without it, there is no limit. */
  luck_points?: number | null;
}

export interface RollOptions extends OddsOptions {
  /** The dice to use: the actor's first, left to right, each pool before its rerolls. */
  faces?: number[];
  /** A whole number as the seed: the same one gives the same dice. */
  rng?: number;
}

/** A stretch of running text: plain, or an inline roll with its `result` or `error`. */
export interface Piece {
  text: string;
  span: [number, number];
  result: Result | null;
  error: Problem | null;
}

/** One character's traits. `skipped` has the lines that held none, and `notes` may say why. */
export interface Sheet {
  name: string | null;
  names: Record<string, string | number>;
  skipped: string[];
  notes: string[];
}

export interface Roster {
  characters: Array<Sheet & { name: string }>;
  skipped: string[];
  notes: string[];
}

export interface TreeNode {
  node: string;
  span: [number, number];
  [field: string]: unknown;
}

export interface Library {
  roll(text: string, options?: RollOptions): Promise<Result>;
  /** The same dice with further terms. Pass the names and characters that it was rolled with. */
  amend(
    result: Result,
    text: string | (Partial<Amendment> & { text: string }),
    options?: RollOptions,
  ): Promise<Result>;
  /** The actor's dice again. The foe's dice and all amendments stay. */
  reroll(result: Result, options?: RollOptions): Promise<Result>;
  expand(text: string, options?: RollOptions): Promise<Piece[]>;
  odds(text: string, options?: OddsOptions): Promise<Odds>;
  /** The canonical text, and the syntax tree. */
  parse(text: string, options?: Meanings): Promise<{ text: string; tree: TreeNode }>;
  walk(node: TreeNode): Generator<TreeNode>;
  export_roll20(text: string, options?: Meanings): Promise<string>;
  read_sheet(text: string, options?: RulesOption): Promise<Sheet>;
  read_sheets(text: string, options?: RulesOption): Promise<Roster>;
  /** Reads the text of a ruleset's file. `name` is used if the file gives none. */
  read_ruleset(toml: string, name?: string): Promise<Ruleset>;
  escape_markdown(text: string): Promise<string>;
  /** A chat line cut to a length, with its outcome kept. */
  cut_line(line: string, length: number): Promise<string>;
  /** The outcome alone, without the numbers that led to it. */
  mystery(result: Result): Promise<Outcome>;
  /** The chat line as Markdown, with users' text made inert. */
  markdown(result: Result | Outcome, length?: number): Promise<string>;
  /** Ends the worker. Node exits without this too. */
  close(): void;
}
