/**
 * Starts one of this folder's workers. A worker must come from the page's own origin, and some
 * hosts of Foundry serve modules from another, so there a line of our own imports it.
 * @param {string} file
 * @param {string} [name]
 */
export function startWorker(file, name) {
  const url = new URL(file, import.meta.url);
  const line = new Blob([`import ${JSON.stringify(url)};`], { type: "text/javascript" });
  const script = url.origin === origin ? url : URL.createObjectURL(line);
  return new Worker(script, { type: "module", name });
}
