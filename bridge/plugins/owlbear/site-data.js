// A browser that blocks third-party cookies denies the extension its storage too. The popover and
// the background page must still be one player, so they then share a stand-in, in memory.

/** The extension's other frames in this room. Those of other sites throw when they are read. */
function otherFrames() {
  return Array.from({ length: parent.length }, (_, index) => parent[index]).filter((frame) => {
    try {
      return frame !== window && frame.origin === origin;
    } catch {
      return false;
    }
  });
}

function isDenied() {
  try {
    return !localStorage;
  } catch {
    return true;
  }
}

function standIn() {
  const lent = otherFrames().map((frame) => Reflect.get(frame, "fudgenotationSiteData"));
  /** @type {Map<string, string>} */
  const data = new Map(lent.find(Boolean));
  Reflect.set(window, "fudgenotationSiteData", data);

  /**
   * @param {string} key
   * @param {string | null} newValue
   */
  const write = (key, newValue) => (newValue === null ? data.delete(key) : data.set(key, newValue));
  addEventListener("storage", ({ key, newValue }) => write(key ?? "", newValue));

  /** @type {typeof write} */
  const share = (key, newValue) => {
    if ((data.get(key) ?? null) === newValue) return false;
    write(key, newValue);
    const event = () => new StorageEvent("storage", { key, newValue });
    return otherFrames().every((frame) => frame.dispatchEvent(event()));
  };
  return {
    getItem: (/** @type {string} */ key) => data.get(key) ?? null,
    setItem: share,
    removeItem: (/** @type {string} */ key) => share(key, null),
  };
}

/** Whether what is stored is gone once this user leaves the room. */
export const forgetsSiteData = isDenied();

if (forgetsSiteData) Object.defineProperty(window, "localStorage", { value: standIn() });
