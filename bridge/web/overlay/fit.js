/**
 * Scales something that is sized in em down until the stage holds it, in height and in width.
 * @param {HTMLElement} element
 * @param {HTMLElement} stage
 */
export function shrinkToFit(element, stage) {
  element.style.fontSize = "";
  element.style.maxWidth = "none";
  const { offsetWidth, offsetHeight } = element;
  element.style.maxWidth = "";
  const room = Math.min(stage.clientHeight / offsetHeight, stage.clientWidth / offsetWidth);
  if (room < 1) element.style.fontSize = `${room}em`;
}
