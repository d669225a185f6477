// Where a browser keeps a table's database file: in IndexedDB, a block to a record.

export const BLOCK = 4096; // SQLite's page

/**
 * @template Value
 * @param {IDBRequest<Value>} request
 * @returns {Promise<Value>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Shelf {
  #database;

  /**
   * Waits until no other tab has the shelf, and then has it alone until `release` or its own end.
   *
   * Each holder raises the database's version, which a browser does only once every other
   * connection has closed. Unlike a Web Lock, this works on plain http, as Foundry often is.
   * @param {string} name
   */
  static async take(name) {
    for (let version = Date.now(); ;) {
      const request = indexedDB.open(name, version);
      let isOurs = false;
      request.onupgradeneeded = ({ oldVersion }) => {
        isOurs = true;
        if (oldVersion) return;
        request.result.createObjectStore("blocks");
        request.result.createObjectStore("labels");
      };
      // The version is past ours if the clock was put back, or another tab came first.
      const database = await outcome(request).catch((error) => {
        if (error.name !== "VersionError") throw error;
        return outcome(indexedDB.open(name));
      });
      if (isOurs) return new Shelf(database);
      version = database.version + 1;
      database.close();
    }
  }

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
    /** Settles if the browser takes the shelf away, as when its site data is cleared. */
    this.lost = new Promise((resolve) => (database.onclose = resolve));
  }

  /**
   * The file, and the id of this copy of its table; null if the shelf is empty.
   * @returns {Promise<{file: Uint8Array, copy: string} | null>}
   */
  async read() {
    const reading = this.#database.transaction(["blocks", "labels"]);
    const blocks = reading.objectStore("blocks");
    const [copy, numbers, contents] = await Promise.all([
      outcome(reading.objectStore("labels").get("copy")),
      outcome(blocks.getAllKeys()),
      outcome(blocks.getAll()),
    ]);
    if (!copy) return null;
    const file = new Uint8Array((Number(numbers.at(-1)) + 1) * BLOCK);
    numbers.forEach((number, index) => file.set(contents[index], Number(number) * BLOCK));
    return { file, copy };
  }

  /**
   * Stores all of `blocks` or none, and settles once they are on the disk.
   * @param {Iterable<[number, Uint8Array]>} blocks
   * @param {string} [copy] Given with a whole file, which replaces what was here.
   * @returns {Promise<unknown>}
   */
  async write(blocks, copy) {
    const stores = ["blocks", "labels"];
    const writing = this.#database.transaction(stores, "readwrite", { durability: "strict" });
    const store = writing.objectStore("blocks");
    try {
      if (copy) {
        store.clear();
        writing.objectStore("labels").put(copy, "copy");
      }
      for (const [number, block] of blocks) store.put(block, number);
    } catch (error) {
      writing.abort();
      throw error;
    }
    return new Promise((resolve, reject) => {
      writing.oncomplete = resolve;
      writing.onabort = () => reject(writing.error);
    });
  }

  release() {
    this.#database.close();
  }
}
