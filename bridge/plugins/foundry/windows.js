// From v14, an application may be detached into a window of its own.

/** @returns {Pick<Document, "querySelector" | "querySelectorAll">} Searches every window. */
export function allWindows() {
  return Reflect.get(foundry.applications, "detached") ?? document;
}
