// What this module adds to Foundry's types, and the parts of other packages that it reads.

import type { DicePool, Names, Visibility } from "../../web/protocol.js";

declare global {
  // The module's code runs from `setup` on, and asks the bridge nothing before `ready`.
  interface AssumeHookRan {
    ready: never;
  }

  interface SettingConfig {
    "fudgenotation.link": string;
    /** From v14, in place of `core.rollMode`. */
    "core.messageMode": string;
    "fate-core-official.ladder": Record<string, string>;
    "fudge-rpg.traitladder": string;
    "fudge-rpg.baseroll": "standard" | "dsixes" | "pyramid";
  }

  interface FlagConfig {
    ChatMessage: { fudgenotation: { roll: string; partial: boolean; dice: DicePool[] } };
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

export type Trait = [name: unknown, value: unknown];
export type Numbers = Record<string, number>;

export interface GameSystem {
  /** Levels of the ladder that roll data lacks, or holds under keys that nobody could type. */
  traits?(actor: any): Trait[];
  ladder?(): Promise<[word: string, value: number | string][]>;
  /** What its sheets roll, in our notation. */
  dice?(): string;
  /** It takes any message with Fate dice for a roll of its own, and rewrites it on an invoke. */
  adoptsRolls?: boolean;
}

/** What a user may ask of the bridge. */
export type Question =
  | {
      type: "chat";
      text: string;
      visibility: Visibility;
      names: Names;
      traits: Numbers;
      speaker: string | null;
    }
  | { type: "rolls"; ids: string[] };

export interface LineOptions {
  /** Whose traits are names, and who speaks. By default, Foundry's current speaker. */
  actor?: Actor.Implementation;
  speaker?: ChatMessage.SpeakerData;
  /** Applies when the line names none. By default, the user's roll mode. */
  visibility?: Visibility;
  /** Names for this line, which win over the actor's. */
  names?: Names;
}
