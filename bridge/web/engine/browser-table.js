// A table that this browser holds, as each of its pages sees it.

import { Caller } from "./calls.js";
import { Lines, UNAVAILABLE } from "./line.js";
import { startWorker } from "./start-worker.js";

/** @import { Bookmark, Failed, FromKeeper, Holding, TableStatus, ToKeeper, User } from "./table-types.js" */

const NOT_OPEN = "The table is not open. Trying again…";

export class BrowserTable extends EventTarget {
  /** @type {TableStatus} */
  status = { state: "loading", progress: null };
  /** Whether the browser has promised not to clear its storage for lack of space or of use. */
  isLasting = Promise.resolve(false);

  /** @type {Holding} */
  #holding = { state: "loading", progress: null };
  #caller = new Caller((call) => this.#post(call));
  #lines = new Lines();
  #life = new AbortController();
  /** @type {Worker | undefined} */
  #worker;
  #isReplacing = false;
  #channel;
  #bookmark;
  #holds;

  /**
   * @param {string} place Names the world or room. Pages that give the same one share a table.
   * @param {Bookmark} bookmark Call `review` when someone else changes it.
   * @param {{holds?: boolean}} [options] A page that soon closes leaves the holding to another.
   */
  constructor(place, bookmark, { holds = true } = {}) {
    super();
    this.#bookmark = bookmark;
    this.#holds = holds;
    this.#channel = new BroadcastChannel(`fudgenotation:table:${place}`);
    this.#channel.onmessage = ({ data }) => this.#hear(data);
    // A page that the browser keeps for its Back button must not keep the table from other tabs.
    const { signal } = this.#life;
    addEventListener("pagehide", () => this.#letGo(), { signal });
    addEventListener("pageshow", ({ persisted }) => persisted && this.#start(), { signal });
    this.isLasting = navigator.storage?.persist?.().catch(() => false) ?? this.isLasting;
    this.#start();
  }

  /** @param {(status: TableStatus) => void} watcher Called now, and with each change. */
  watch(watcher) {
    this.addEventListener("status", () => watcher(this.status), { signal: this.#life.signal });
    watcher(this.status);
  }

  /**
   * The client's option of the same name.
   * @param {User} [user] Without one, the token in `hello` says who this is.
   */
  openSocket(user) {
    const line = this.#lines.add((message) => this.#post({ toTable: { ...message, user } }));
    queueMicrotask(() => {
      if (this.status.state === "open") line.onopen?.(new Event("open"));
      else this.#lines.deliver({ line: line.id, code: UNAVAILABLE, reason: NOT_OPEN });
    });
    return line;
  }

  /**
   * Puts the table in a file of `tables export`, or else a new one, in place of this one.
   * @param {File} [file]
   */
  replace(file) {
    return this.#takeUp(this.#caller.call("replace", file));
  }

  /** Goes on with this browser's copy, though another was used since. */
  async resume() {
    if (this.#holding.state === "open") await this.#takeUp(Promise.resolve(this.#holding.copy));
  }

  /**
   * @param {string} name
   * @param {string} [toml] A ruleset's file, unless `name` is that of a shipped one.
   */
  setRules(name, toml) {
    return this.#caller.call("setRules", name, toml);
  }

  /** @returns {Promise<Blob>} The file of `tables export`. */
  exportTable() {
    return this.#caller.call("exportTable");
  }

  /**
   * @param {string} name `history.csv` or `history.jsonl`.
   * @returns {Promise<Blob>}
   */
  exportLog(name) {
    return this.#caller.call("exportLog", name.endsWith(".csv"));
  }

  close() {
    this.#letGo();
    this.#life.abort();
    this.#channel.close();
  }

  /** Compares what this browser holds with the bookmark. */
  review() {
    if (this.#isReplacing) return;
    const holding = this.#holding;
    const marked = this.#bookmark.get();
    if (!marked && (holding.state === "empty" || holding.state === "open")) {
      const begun = this.#takeUp(this.#caller.call("begin"));
      begun.catch(({ message }) => this.#know({ state: "failed", message }));
    } else if (holding.state === "empty") this.#show({ state: "lost" });
    else if (holding.state === "open" && holding.copy !== marked)
      this.#show({ state: "superseded" });
    else this.#show(holding);
  }

  /** @param {Promise<string>} copy */
  async #takeUp(copy) {
    this.#isReplacing = true;
    try {
      await this.#bookmark.set(await copy);
    } finally {
      this.#isReplacing = false;
      setTimeout(() => this.review());
    }
  }

  #start() {
    this.#post({ asks: "holding" });
    if (!this.#holds) return;
    this.#worker = startWorker("table-worker.js", this.#channel.name);
    this.#worker.onerror = () =>
      this.#fail("The dice engine did not start. Its worker did not load.");
    this.#worker.onmessage = ({ data: { failure } }) => {
      if (failure) return this.#fail(failure);
      this.#letGo();
      this.#start();
    };
  }

  /** @param {string} message */
  #fail(message) {
    this.#worker?.terminate();
    this.#know({ state: "failed", message });
    this.#post({ failed: message });
  }

  #letGo() {
    this.#worker?.terminate();
    this.#know({ state: "loading", progress: null });
  }

  /** @param {ToKeeper | Failed} message */
  #post(message) {
    if (!this.#life.signal.aborted) this.#channel.postMessage(message);
  }

  /** @param {FromKeeper | ToKeeper | Failed} news */
  #hear(news) {
    const holding = this.#holding;
    if ("holding" in news) this.#know(news.holding);
    else if ("reply" in news) this.#caller.hear(news);
    else if ("toPages" in news) news.toPages.forEach((message) => this.#lines.deliver(message));
    else if ("asks" in news && this.#holds && holding.state === "failed")
      this.#fail(holding.message);
    else if ("failed" in news && !this.#holds)
      this.#know({ state: "failed", message: news.failed });
  }

  /** @param {Holding} holding */
  #know(holding) {
    this.#holding = holding;
    if (holding.state !== "open") this.#lines.cutAll(NOT_OPEN);
    const isNewKeeper = holding.state === "loading" && holding.progress === 0;
    if (isNewKeeper) this.#caller.giveUp("The tab that held the table has closed. Try again.");
    this.review();
  }

  /** @param {TableStatus} status */
  #show(status) {
    if (JSON.stringify(status) === JSON.stringify(this.status)) return;
    this.status = status;
    if (status.state !== "open") this.#lines.cutAll(NOT_OPEN);
    this.dispatchEvent(new Event("status"));
  }
}
