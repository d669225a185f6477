// A test double of PlanarAlly's client: the chat, a room's data blocks and the mods' events.
// Messages are shown as their source. Only the game /game/Dana/keep has the mod, and Dana is its DM.

const box = document.querySelector("textarea");
const blocks = {};
const modsLoading = Promise.withResolvers();
let loadedMods, name, saved, server;

function addMessage(id, author, data, sync) {
  const item = Object.assign(document.createElement("li"), { title: author });
  item.textContent = data.join("");
  document.querySelector("ol").append(item);
  if (sync) server.send(JSON.stringify({ chat: [id, author, data] }));
}

async function getOrLoadDataBlock({ name }, { defaultData, updateCallback }) {
  return (blocks[name] ??= {
    data: saved[name] ?? defaultData(),
    updateData(data) {
      this.data = data;
      updateCallback(data);
    },
    sync() {
      server.send(JSON.stringify({ block: name, data: this.data }));
    },
  });
}

box.onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  addMessage("typed", name, [box.value], true);
  box.value = "";
};

/** `modsLoading` settles once for the page, so a later game's mods have not loaded by then. */
async function gameOpened() {
  await modsLoading.promise;
  const systems = { chat: { addMessage }, players: { getCurrentPlayer: () => ({ name }) } };
  const systemsState = { game: { raw: {} } };
  Object.defineProperty(systemsState.game.raw, "isDm", { get: () => name === "Dana" });
  for (const mod of loadedMods)
    await mod.events.initGame({ systems, systemsState, getOrLoadDataBlock });
}

async function loadRoomMods() {
  if (location.pathname !== "/game/Dana/keep") return;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet" });
  document.head.append(Object.assign(link, { href: "/mod/index.css" }));
  const mod = await import("/mod/index.js");
  await mod.events.init?.();
  loadedMods.push(mod);
}

globalThis.savedLink = () => Object.values(blocks)[0].data.link;

/** Opens a game as `user`, without a reload. */
globalThis.launch = async (path, user) => {
  box.hidden = true;
  document.querySelector("ol").replaceChildren();
  history.pushState(null, "", `${path}?user=${user}`);
  [loadedMods, name] = [[], user];
  server?.close();
  const opened = gameOpened();
  server = new WebSocket(`ws://${location.host}/socket${location.search}`);
  saved = await new Promise((resolve) => {
    server.onmessage = ({ data }) => resolve(JSON.parse(data));
  });
  server.onmessage = (event) => {
    const { chat, block, data } = JSON.parse(event.data);
    if (chat) addMessage(...chat, false);
    else blocks[block]?.updateData(data);
  };
  await loadRoomMods();
  modsLoading.resolve();
  await opened;
  for (const mod of loadedMods) await mod.events.loadLocation();
  box.hidden = false;
};

await globalThis.launch(location.pathname, new URLSearchParams(location.search).get("user"));
