// What this module adds to Foundry's types, and the parts of other packages that it reads.

import type { Answers, AskInfo, DicePool, Names, Visibility } from "../../web/protocol.js";

declare global {
  // The module's code runs from `setup` on, and asks the bridge nothing before `ready`.
  interface AssumeHookRan {
    ready: never;
  }

  interface SettingConfig {
    "fudgenotation.link": string;
    "fudgenotation.table": string;
    /** From v14, in place of `core.rollMode`. */
    "core.messageMode": string;
    "fate-core-official.ladder": Record<string, string>;
    "fudge-rpg.traitladder": string;
    "fudge-rpg.baseroll": "standard" | "dsixes" | "pyramid";
  }

  interface FlagConfig {
    ChatMessage: {
      fudgenotation: { roll: string; amends: string | null; partial: boolean; dice: DicePool[] };
    };
  }

  interface ReadyGame {
    /** Dice So Nice, if it is active. */
    dice3d?: { showForRoll(roll: Roll.Any, user: User, synchronize: boolean): Promise<boolean> };
  }
}

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      /** From v14. */
      openDetachedWindow: (id: string, detached: Window) => void;
    }
  }
}

/** Of `ui.chat`, and missing from the types for v13. */
export interface ChatLogScrolling {
  isAtBottom: boolean;
  scrollBottom(): Promise<void>;
}

export type Trait = [name: unknown, value: unknown];
export type Numbers = Record<string, number>;

export interface GameSystem {
  /** Levels of the ladder that roll data lacks, or holds under keys that nobody could type. */
  traits?(actor: any): Trait[];
  factors?(actor: any): Trait[];
  woundLevels?: string[];
  /** One for each level. `path` is where the actor keeps `marked`. */
  wounds?(actor: any): { level: string; marked: number; boxes: number; path: string }[];
  ladder?(): Promise<[word: string, value: number | string][]>;
  /** What its sheets roll, in our notation. */
  dice?(): string;
  /** It takes any message with Fate dice for a roll of its own, and rewrites it on an invoke. */
  adoptsRolls?: boolean;
}

export interface Sheet {
  traits: Numbers;
  numbers: Numbers;
  /** The levels that are marked, by the game system's names. */
  wounds: string[];
  secret: boolean;
  player?: { name: string; user: string };
}

export interface Cast {
  characters: Record<string, Sheet>;
  character: string | null;
  foe: string | null;
}

/** What a user may ask of the bridge. */
export type Question =
  | {
      type: "chat";
      text: string;
      visibility?: Visibility;
      names: Names;
      speaker: string | null;
      cast: Cast;
      scene?: string | null;
      roll?: string;
      ask?: string;
    }
  | { type: "moves"; rolls: string[]; cast: Cast }
  | { type: "rolls"; ids: string[] }
  | { type: "asks" };

export type Replies = Answers & { asks: { asks: AskInfo[] } };

export interface LineOptions {
  /** Whose traits are names, and who speaks. By default, Foundry's current speaker. */
  actor?: Actor.Implementation;
  speaker?: ChatMessage.SpeakerData;
  /** Applies when the line names none. By default, the user's roll mode; null for neither. */
  visibility?: Visibility | null;
  /** The ids of the roll and of the ask that the line means. */
  roll?: string;
  ask?: string;
  /** Names for this line, which win over the actor's. */
  names?: Names;
}
