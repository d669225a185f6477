// Has heavy odds worked out by a second Python, which runs only while there are some.

import { Caller } from "./calls.js";
import { startWorker } from "./start-worker.js";

const IDLE_MS = 120_000;

export class HeavyOdds {
  /** @type {Worker | undefined} */
  #worker;
  #caller = new Caller((call) => (this.#worker ??= this.#start()).postMessage(call));
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {Uint8Array} question
   * @returns {Promise<Uint8Array | undefined>} Undefined if that worker failed.
   */
  async workOut(question) {
    clearTimeout(this.#timer);
    const answer = await this.#caller.call("workOut", question).catch(() => this.#stop());
    if (this.#caller.isIdle) this.#timer = setTimeout(() => this.#stop(), IDLE_MS);
    return answer;
  }

  #start() {
    const worker = startWorker("odds-worker.js");
    worker.onmessage = ({ data }) => this.#caller.hear(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#stop();
    };
    return worker;
  }

  #stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#caller.giveUp("The odds failed.");
  }
}
