// Takes our lines out of Foundry's chat box and chat macros, and puts refused ones back.

import { MIXED_MESSAGE, commandsIn } from "../chat-lines.js";
import { notify } from "./notices.js";
import { perform } from "./perform.js";
import { allWindows } from "./windows.js";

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
  const areOurs = commandsIn(text).map((command) => OURS.includes(command));
  if (!areOurs.includes(true)) return true;
  const typed = fromEditor || boxText().trim() === message.trim();
  // Foundry would post such a message as it stands, with whatever our line was meant to hide.
  if (!areOurs[0]) notify("error", `Nothing was sent. ${MIXED_MESSAGE}`);
  Promise.resolve(areOurs[0] && perform(text.trim(), { speaker })).then((taken) => {
    // Foundry empties the box after this hook returns, which a quick refusal would outrun.
    if (!taken && typed) setTimeout(putBack, 0, text.trim());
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
 * A textarea in v13. In v14 it is the editable part of an editor.
 * @returns {HTMLElement | HTMLTextAreaElement | null}
 */
function box() {
  return allWindows().querySelector("textarea#chat-message, #chat-message [contenteditable]");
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
