// Takes our lines out of Foundry's chat box and chat macros, and puts refused ones back.

import { commandsIn } from "../chat-lines.js";
import { perform } from "./perform.js";

/** Foundry keeps every other command, `/r` included. */
const OURS = ["/f", "/fudge"];

/**
 * For the `chatMessage` hook, which takes only a plain `false` as a claim, so nothing is awaited.
 * @param {string} message
 * @param {ChatMessage.SpeakerData} speaker
 */
export function claimFudgeLines(message, speaker) {
  // v14's editor sends HTML. Macros, and v13's box, send the text itself.
  const fromEditor = /^<p[\s>]/i.test(message);
  const text = fromEditor ? plainText(message) : message;
  if (!isFudgeLine(text)) return true;
  const typed = fromEditor || boxText().trim() === message.trim();
  performAll(splitLines(text.trim()), speaker).then((refused) => {
    // Foundry empties the box after this hook returns, which a quick refusal would outrun.
    if (refused && typed) setTimeout(putBack, 0, refused);
  });
  return false;
}

/** @param {string} html */
function plainText(html) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const end of body.querySelectorAll("p, br")) end.after("\n");
  return (body.textContent ?? "").replaceAll("\u00a0", " ");
}

/**
 * Each line that starts with the command is a request, as with Foundry's own `/r`.
 * @param {string} text
 */
function splitLines(text) {
  /** @type {string[]} */
  const lines = [];
  for (const line of text.split("\n")) {
    if (isFudgeLine(line)) lines.push(line.trim());
    else if (line.trim()) lines[lines.length - 1] += ` ${line.trim()}`;
  }
  return lines;
}

/**
 * @param {string[]} lines
 * @param {ChatMessage.SpeakerData} speaker
 * @returns {Promise<string>} The first line that was refused and those after it.
 */
async function performAll(lines, speaker) {
  for (const [index, line] of lines.entries()) {
    if (!(await perform(line, { speaker }))) return lines.slice(index).join("\n");
  }
  return "";
}

/** @param {string} line */
function isFudgeLine(line) {
  return OURS.includes(commandsIn(line)[0]);
}

/**
 * A textarea in v13. In v14 it is the editable part of an editor, which may be in a detached window.
 * @returns {HTMLElement | HTMLTextAreaElement | null}
 */
function box() {
  /** @type {Pick<Document, "querySelector">} */
  const windows = Reflect.get(foundry.applications, "detached") ?? document;
  return windows.querySelector("textarea#chat-message, #chat-message [contenteditable]");
}

function boxText() {
  const input = box();
  return (input && "value" in input ? input.value : input?.textContent) ?? "";
}

/** @param {string} text */
function putBack(text) {
  const input = box();
  if (!input || boxText().trim()) return;
  if ("value" in input) input.value = text;
  else input.innerText = text;
}
