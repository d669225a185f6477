// Runs the table's Python host on a shelf. Nothing that the host says leaves before it is stored.

import { randomId } from "../client.js";
import { FudgeError } from "./calls.js";
import { DatabaseFile, blocksOf } from "./database-file.js";
import { HeavyOdds } from "./heavy-odds.js";
import { workerModule } from "./python.js";

/** @import { Shelf } from "./shelf.js" */
/** @import { FromKeeper, Holding, LineMessage } from "./table-types.js" */

const DATABASE = "table.sqlite3";
const SCRATCH = "new.sqlite3";
const GIVEN = "that file"; // as a refusal names it
const REFUSALS = ["StorageError", "RulesetError"];

/** Its methods must be called one at a time, each after the last has settled. */
export class Keeper {
  /** @type {Holding} */
  holding = { state: "empty" };
  /** @type {any} Python's `Host`, while a table is open. */
  #host;
  /** @type {DatabaseFile | undefined} */
  #file;
  #odds = new HeavyOdds();
  #python;
  #disk;
  #shelf;
  #tell;
  #inTurn;

  /**
   * @param {import("pyodide").PyodideAPI} pyodide
   * @param {Shelf} shelf
   * @param {(news: FromKeeper) => void} tell
   * @param {(task: () => Promise<void>) => void} inTurn
   */
  constructor(pyodide, shelf, tell, inTurn) {
    this.#python = workerModule(pyodide, "host");
    this.#disk = pyodide.FS;
    this.#shelf = shelf;
    this.#tell = tell;
    this.#inTurn = inTurn;
  }

  /** Serves what is on the shelf, in place of any table and lines so far. */
  async open() {
    this.#host?.close();
    this.#host?.destroy();
    this.#host = undefined;
    this.#tell({ holding: { state: "loading", progress: null } });
    const stored = await this.#shelf.read();
    this.holding = stored ? await this.#serve(stored.file, stored.copy) : { state: "empty" };
    this.#tell({ holding: this.holding });
  }

  /**
   * @param {Uint8Array} contents
   * @param {string} copy
   * @returns {Promise<Holding>}
   */
  async #serve(contents, copy) {
    this.#putFile(contents);
    const askForOdds = (/** @type {number} */ number, /** @type {any} */ question) => {
      const host = this.#host;
      this.#odds.workOut(question.toJs()).then((answer) => {
        this.#inTurn(async () => {
          if (host !== this.#host) return;
          host.take_odds(number, answer);
          this.#passOn();
        });
      });
    };
    try {
      this.#host = refusing(() => this.#python.Host(DATABASE, askForOdds));
    } catch (error) {
      if (!(error instanceof FudgeError)) throw error;
      return { state: "damaged", message: error.message };
    }
    await this.#store(); // it may have been migrated
    return { state: "open", copy, ...JSON.parse(this.#host.describe()) };
  }

  /** @param {LineMessage} message */
  async hear({ line, message, user }) {
    if (!this.#host) return;
    if (message === undefined) this.#host.leave(line);
    else this.#host.receive(line, message, ...(user ?? []));
    try {
      await this.#store();
    } catch {
      this.#host.close();
      const stored = await this.#shelf.read();
      if (!stored) return this.open();
      this.#putFile(stored.file);
      this.#host.roll_back(line, message);
    }
    this.#passOn();
  }

  /** @param {Uint8Array} contents */
  #putFile(contents) {
    this.#remove(DATABASE);
    this.#file = new DatabaseFile(this.#disk, DATABASE, contents);
  }

  async #store() {
    const changes = this.#file?.takeChanges();
    if (changes?.length) await this.#shelf.write(changes);
  }

  #passOn() {
    const toPages = JSON.parse(this.#host.said());
    if (toPages.length) this.#tell({ toPages });
  }

  /** Makes a table if there is none, and gives the id of its copy. Two tabs may both ask. */
  async begin() {
    if (this.holding.state === "open") return this.holding.copy;
    return this.replace();
  }

  /**
   * Puts a new table, or the one in a file, in place of this one. Gives the id of its copy.
   * @param {File} [file]
   */
  async replace(file) {
    if (file) {
      this.#disk.writeFile(GIVEN, new Uint8Array(await file.arrayBuffer()));
      refusing(() => this.#python.adopt(SCRATCH, GIVEN));
    } else this.#python.create(SCRATCH);
    const copy = randomId();
    await this.#shelf.write(blocksOf(this.#takeScratch()), copy).catch(notStored);
    await this.open();
    return copy;
  }

  /**
   * @param {string} name
   * @param {string} [toml]
   */
  async setRules(name, toml = "") {
    refusing(() => this.#host.set_rules(name, toml));
    await this.#store()
      .catch(notStored)
      .finally(() => this.open());
  }

  exportTable() {
    refusing(() => this.#host.export_table(SCRATCH));
    return new Blob([this.#takeScratch()]);
  }

  /** @param {boolean} isCsv */
  exportLog(isCsv) {
    return new Blob([refusing(() => this.#host.export_log(isCsv))]);
  }

  #takeScratch() {
    const contents = /** @type {Uint8Array<ArrayBuffer>} */ (this.#disk.readFile(SCRATCH));
    this.#remove(SCRATCH);
    return contents;
  }

  /** @param {string} path */
  #remove(path) {
    if (this.#disk.analyzePath(path, false).exists) this.#disk.unlink(path);
  }
}

/**
 * Calls Python. An error that is meant for people comes without its traceback.
 * @param {() => any} call
 */
function refusing(call) {
  try {
    return call();
  } catch (error) {
    const { type, message } = /** @type {{type: string, message: string}} */ (error);
    if (!REFUSALS.includes(type)) throw error;
    const reason = message.slice(message.lastIndexOf(`${type}: `) + type.length + 2).trim();
    throw new FudgeError({ code: "refused", message: reason });
  }
}

/** @param {unknown} cause */
function notStored(cause) {
  const message = `The browser could not store that, so nothing changed. ${cause}`;
  throw new FudgeError({ code: "storage", message });
}
