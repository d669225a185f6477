// Text for this user alone. It is never a chat message, since those reach every browser.

/**
 * @param {"info" | "warn" | "error"} level
 * @param {string} text
 * @param {{permanent?: boolean}} [options]
 */
export function notify(level, text, options) {
  ui.notifications[level](foundry.utils.escapeHTML(text), options);
}

/**
 * One line passes as a notification. More, such as the help, or a link to copy, stay in a window.
 * @param {string} text
 */
export function showNotice(text) {
  if (!text) return;
  if (!/\n|:\/\//.test(text)) return notify("info", text);
  foundry.applications.api.DialogV2.prompt({
    window: { title: "Fudge Notation" },
    content: `<div class="fn-notice">${foundry.utils.escapeHTML(text)}</div>`,
    rejectClose: false,
  });
}
