// Saves one of the table's files.

import { h } from "../dom.js";

/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {string} path Below the table's address.
 * @param {string} name
 * @param {(file: Blob) => Blob | Promise<Blob>} [finish]
 */
export async function download(session, path, name, finish = (file) => file) {
  try {
    saveFile(await finish(await (session.local?.file?.(path) ?? fetchFile(session, path))), name);
  } catch (error) {
    session.say(`${name} was not saved. ${/** @type {Error} */ (error).message}`, "problem");
  }
}

/**
 * @param {Blob} file
 * @param {string} name
 */
export function saveFile(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * The token goes in a header, and so stays out of the browser's history.
 * @param {Session} session
 * @param {string} path
 */
async function fetchFile({ client }, path) {
  const headers = { Authorization: `Bearer ${client.welcome?.seat_token}` };
  const response = await fetch(client.url + path, { headers });
  if (!response.ok) throw new Error(`The bridge answered ${response.status}.`);
  return response.blob();
}
