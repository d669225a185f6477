// Gives the popover Owlbear's colours.

import { OBR } from "./sdk.js";

/** @import { Theme } from "@owlbear-rodeo/sdk" */

/** @type {"light" | "dark"} */
export let mode = "dark";

export async function followTheme() {
  wear(await OBR.theme.getTheme());
  OBR.theme.onChange(wear);
}

/** @param {Theme} theme */
function wear({ mode: owlbearMode, background, text, primary }) {
  mode = owlbearMode === "LIGHT" ? "light" : "dark";
  const { dataset, style } = document.documentElement;
  dataset.theme = mode;
  style.setProperty("--fn-bg", background.default);
  style.setProperty("--fn-surface", background.paper);
  style.setProperty("--fn-text", text.primary);
  style.setProperty("--fn-muted", text.secondary);
  // The accent is also a colour of text, so it must stand out from the background.
  style.setProperty("--fn-accent", mode === "light" ? primary.dark : primary.main);
}
