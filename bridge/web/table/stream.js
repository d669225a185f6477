// The GM's panel that makes overlay links and previews them.

import { h } from "../dom.js";
import { CHOICES, RANGES, readOptions } from "../overlay/options.js";
import { button, copyField, field, row, section, select } from "./controls.js";
import { download } from "./download.js";

/** @import { Session } from "./session.js" */

const SOURCE = { width: 1280, height: 720 };

/** @param {Session} session */
export function streamPanel(session) {
  const choose = (/** @type {string[]} */ values) =>
    select(Object.fromEntries(values.map((value) => [value, value.replace("-", " ")])));
  const controls = {
    widget: choose(CHOICES.widget),
    theme: choose(CHOICES.theme),
    position: choose(CHOICES.position),
    scale: h("input", { type: "number", step: 0.05, ...RANGES.scale }),
    seconds: h("input", { type: "number", ...RANGES.seconds }),
    player: h("input", { placeholder: "everyone" }),
  };
  const link = copyField("Link for a browser source");
  const frame = h("iframe", { title: "Overlay preview", tabindex: -1, ...SOURCE });
  const screen = h("div", { class: "fn-screen" }, frame);

  function update() {
    const plain = session.state?.links?.overlay;
    if (!plain) return;
    const url = new URL(plain);
    for (const [name, { value }] of Object.entries(controls)) {
      if (value) url.searchParams.set(name, value);
    }
    link.input.value = url.href;
    const { scale, seconds } = readOptions(url.href);
    controls.scale.placeholder = String(scale);
    controls.seconds.placeholder = seconds ? String(seconds) : "for ever";
    // By this page's own address, which need not be the one that the bridge hands out.
    const preview = `${session.client.url}overlay${url.search}&preview${url.hash}`;
    if (screen.clientWidth && frame.src !== preview) frame.src = preview;
  }

  /** @param {Blob} file */
  async function withLink(file) {
    const href = link.input.value.replaceAll("&", "&amp;");
    const html = (await file.text()).replace('content=""', () => `content="${href}"`);
    return new Blob([html], { type: "text/html" });
  }

  for (const control of Object.values(controls)) control.onchange = update;
  session.watch(update);
  new ResizeObserver(() => {
    frame.style.transform = `scale(${screen.clientWidth / SOURCE.width})`;
    update();
  }).observe(screen);
  const save = () =>
    download(session, "overlay-file", `fudge-${controls.widget.value}.html`, withLink);
  return h(
    "div",
    {},
    section(
      "Overlay",
      `Add a browser source for each widget. The preview is ${SOURCE.width} by ${SOURCE.height}, and holds the latest public roll.`,
      screen,
      row(
        field("Widget", controls.widget),
        field("Theme", controls.theme),
        field("Position", controls.position),
      ),
      row(
        field("Scale", controls.scale),
        field("Seconds shown", controls.seconds),
        field("One player", controls.player),
      ),
      link.element,
    ),
    section(
      "If OBS starts first",
      "A link stays blank when the bridge is not running yet. The same widget as a local file keeps trying.",
      row(button("Save as one HTML file", save)),
    ),
  );
}
