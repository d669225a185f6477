// The table's database as a file in Python's memory, and the blocks of it that have changed.

import { BLOCK } from "./shelf.js";

/**
 * @param {Uint8Array} file
 * @param {Iterable<number>} [numbers] All, unless given.
 * @returns {Generator<[number, Uint8Array]>}
 */
export function* blocksOf(file, numbers = Array(Math.ceil(file.length / BLOCK)).keys()) {
  // A slice is a copy. IndexedDB would store the whole file for each view of it.
  for (const number of numbers) yield [number, file.slice(number * BLOCK, (number + 1) * BLOCK)];
}

export class DatabaseFile {
  /** @type {Set<number>} */
  #changed = new Set();
  #node;

  /**
   * @param {import("pyodide").PyodideAPI["FS"]} disk
   * @param {string} path
   * @param {Uint8Array} contents
   */
  constructor(disk, path, contents) {
    disk.writeFile(path, contents, { canOwn: true });
    // Emscripten's own way to IndexedDB stores the whole file again for each roll.
    this.#node = /** @type {any} */ (disk.lookupPath(path, {}).node);
    const plain = this.#node.stream_ops;
    const write = (/** @type {any[]} */ ...values) => {
      const [, , , length, position] = values;
      const end = (position + length) / BLOCK;
      for (let block = Math.floor(position / BLOCK); block < end; block++) this.#changed.add(block);
      return plain.write(...values);
    };
    this.#node.stream_ops = { ...plain, write };
  }

  /** The blocks that were written since the last call. */
  takeChanges() {
    const { contents, usedBytes } = this.#node;
    const file = new Uint8Array(contents.buffer, contents.byteOffset, usedBytes);
    const changes = [...blocksOf(file, this.#changed)];
    this.#changed.clear();
    return changes;
  }
}
