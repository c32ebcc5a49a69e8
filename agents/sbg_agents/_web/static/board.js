// The drawn table, and pointing at it with a mouse, a finger or the keys. Points here are [x, y], in inches.

import { byId } from "./dom.js";
import { adoptHints, showHint, Viewer } from "./shared/viewer.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const FINGER = 12; // Pixels.

const svg = byId("board");
let view = { left: 0, top: 0, scale: 1 };
let pointer = [1, 1];
let user = {};

const inches = ({ x, y }) => [view.left + x / view.scale, view.top - y / view.scale];
const pixels = ([x, y]) => ({ x: (x - view.left) * view.scale, y: (view.top - y) * view.scale });

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const fingerWidth = () => FINGER / svg.getScreenCTM().a / view.scale;

const viewer = new Viewer(svg, {
  tap: (point, event) => user.tap?.(inches(point), event.pointerType),
  hover: (point) => user.hover?.(inches(point)),
  grab(start) {
    const drag = user.grab?.(inches(start));
    return drag && { move: (point) => drag.move(inches(point)), drop: (point) => drag.drop(inches(point)) };
  },
});

/** `handlers` may have tap(point, how), hover(point), grab(point) and key(event). */
export function handTo(handlers) {
  user = handlers;
  for (const layer of ["reach", "plan", "marks", "ghost", "pointer"]) lay(layer, "");
}

export function showPicture(picture) {
  view = picture.view;
  viewer.frame(view.width, view.height);
  lay("picture", picture.svg);
  adoptHints(byId("picture"));
}

/** Markup from the server, which has escaped every name in it. */
export function lay(layer, markup) {
  byId(layer).innerHTML = markup;
}

function shape(tag, className, attributes, text = "") {
  const made = document.createElementNS(svg.namespaceURI, tag);
  for (const [name, value] of Object.entries({ class: className, ...attributes })) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

export function ring(at, radius, kind = "") {
  const { x, y } = pixels(at);
  return shape("circle", kind, { cx: x, cy: y, r: radius * view.scale });
}

export function outline(points, kind = "") {
  return shape("polygon", kind, { points: points.map(pixels).map(({ x, y }) => `${x},${y}`).join(" ") });
}

export const label = (at, text) => shape("text", "", pixels(at), text);

export function pointAt(at) {
  pointer = at;
  const [x, y] = at;
  const arms = [outline([[x - 0.4, y], [x + 0.4, y]]), outline([[x, y - 0.4], [x, y + 0.4]])];
  byId("pointer").replaceChildren(...(svg.matches(":focus-visible") ? arms : []));
}

export function takeKeys(at) {
  svg.focus({ preventScroll: true });
  if (at) pointAt(at);
  if (at && viewer.zoom > 1) viewer.look(pixels(at));
}

svg.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const step = ARROWS[event.key]?.map((way) => way * (event.shiftKey ? 0.1 : 0.5));
  if (user.key?.(event, step) || viewer.obeys(event.key)) return event.preventDefault();
  if (step) {
    takeKeys([pointer[0] + step[0], pointer[1] + step[1]]);
    user.hover?.(pointer);
  } else if (event.key === "Enter") user.tap?.(pointer, "key");
  else return;
  event.preventDefault();
});
svg.addEventListener("pointermove", (event) => {
  if (event.pointerType === "mouse" && !event.buttons && !user.isAiming?.()) showHint(event);
  else byId("hint").hidden = true;
});
svg.addEventListener("pointerdown", (event) => {
  if (user.isAiming?.()) byId("hint").hidden = true;
  else showHint(event);
});
for (const [target, kind] of [[svg, "mouseleave"], [document.querySelector("aside"), "pointerdown"]]) {
  target.addEventListener(kind, () => (byId("hint").hidden = true));
}
