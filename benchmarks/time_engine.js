// Runs in a page beside the built site. Times are in seconds.

import { Client, parseLink } from "../site/static/client.js";
import { BrowserTable } from "../site/static/engine/browser-table.js";

/** From nothing stored or cached to a stored roll, and the longest that a timer waited meanwhile. */
export async function firstAnswer() {
  const start = performance.now();
  let [last, pause, copy] = [start, 0, undefined];
  setInterval(() => {
    pause = Math.max(pause, performance.now() - last);
    last = performance.now();
  }, 4);
  const table = new BrowserTable("timed", { get: () => copy, set: (id) => (copy = id) });
  const link = await new Promise((open) => table.watch(({ link }) => link && open(link)));
  const client = new Client({ ...parseLink(link), openSocket: () => table.openSocket() });
  await client.request({ type: "chat", text: "/f Good vs Fair ~" });
  return { answer: (performance.now() - start) / 1000, pause: pause / 1000 };
}

export async function bareStart(kind) {
  const start = performance.now();
  await inWorker(kind);
  return (performance.now() - start) / 1000;
}

export function printedBy(program) {
  return inWorker("printedBy", program);
}

function inWorker(...job) {
  const worker = new Worker("time_engine_worker.js", { type: "module" });
  worker.postMessage(job);
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data instanceof Error ? reject(data) : resolve(data));
  });
}
