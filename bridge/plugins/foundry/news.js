// Tells every browser that the bridge is worth asking again. The news itself holds nothing.

export const CHANNEL = "module.fudgenotation";

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onNews(listener) {
  listeners.push(listener);
}

export function listenForNews() {
  game.socket.on(CHANNEL, (/** @type {any} */ packet, /** @type {string} */ senderId) => {
    if (packet?.news && game.users.get(senderId)?.isGM) hear();
  });
}

export function spreadNews() {
  game.socket.emit(CHANNEL, { news: true });
  hear();
}

function hear() {
  for (const listener of listeners) listener();
}
