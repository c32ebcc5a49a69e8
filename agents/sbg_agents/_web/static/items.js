// The things in a position that is being set up. Each is named by its list, and its index there.

import { distance, fingerWidth, outline, ring } from "./board.js";
import { session } from "./session.js";

export const MODELS = ["sides.good.models", "sides.evil.models"];
export const bases = {}; // Diameters, by profile.

export const tidy = (numbers) => numbers.map((value) => Math.round(value * 20) / 20);

export function read(root, path) {
  return path.split(".").reduce((part, key) => part?.[key], root);
}

/** No value takes the key out. */
export function write(root, path, value) {
  const keys = path.split(".");
  const holder = keys.slice(0, -1).reduce((part, key) => (part[key] ??= {}), root);
  if (value === undefined) delete holder[keys.at(-1)];
  else holder[keys.at(-1)] = value;
}

export const thing = ({ list, index }) => read(session.draft, list)?.[index];
export const itemsIn = (...lists) => lists.flatMap((list) => (read(session.draft, list) ?? []).map((_, index) => ({ list, index })));

export function add(list, value) {
  const longer = [...(read(session.draft, list) ?? []), value];
  write(session.draft, list, longer);
  return { list, index: longer.length - 1 };
}

export function remove(item) {
  const [{ name }] = read(session.draft, item.list).splice(item.index, 1);
  for (const model of MODELS.includes(item.list) ? itemsIn(...MODELS).map(thing) : []) {
    if (model.engaged) model.engaged = model.engaged.filter((other) => other !== name);
  }
}

export const radiusOf = ({ profile }) => (session.draft.profiles?.[profile]?.base ?? bases[profile] ?? 1) / 2;

/** Its centre and radius if it is round, and otherwise its corners. */
export function formOf(item) {
  const it = thing(item);
  if (Array.isArray(it)) return { at: it, radius: 0.4 };
  if (it.profile) return it.at && !it.status ? { at: it.at, radius: radiusOf(it) } : { corners: [] };
  if (it.circle) return { at: it.circle.slice(0, 2), radius: it.circle[2] };
  const [x0, y0, x1, y1] = it.rect ?? [];
  return { corners: it.polygon ?? it.line ?? [[x0, y0], [x1, y0], [x1, y1], [x0, y1]] };
}

export function drawn(item, kind) {
  const { at, radius, corners } = formOf(item);
  return at ? ring(at, radius, kind) : outline(corners, kind);
}

const edgesOf = (corners) => corners.map((corner, n) => [corner, corners[(n + 1) % corners.length]]);

export function nearestOnEdge(item, [x, y]) {
  const { at, radius, corners } = formOf(item);
  if (at) return [x, y].map((value, axis) => at[axis] + ((value - at[axis]) * radius) / (distance(at, [x, y]) || 1));
  const feet = edgesOf(corners).map(([[ax, ay], [bx, by]]) => {
    const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2 || 1);
    const share = Math.min(Math.max(along, 0), 1);
    return [ax + share * (bx - ax), ay + share * (by - ay)];
  });
  return feet.sort((a, b) => distance(a, [x, y]) - distance(b, [x, y]))[0] ?? [Infinity, Infinity];
}

function covers(item, [x, y]) {
  const { at, radius, corners } = formOf(item);
  if (at) return distance(at, [x, y]) <= Math.max(radius, fingerWidth());
  const crossed = edgesOf(corners).filter(([[ax, ay], [bx, by]]) => ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay));
  return crossed.length % 2 === 1 || distance(nearestOnEdge(item, [x, y]), [x, y]) <= fingerWidth() / 2;
}

export const itemAt = (point) => itemsIn("terrain", "goal.markers", ...MODELS).findLast((item) => covers(item, point)) ?? null;

/** Put a moved copy of `original` in the item's place. */
export function shift(item, original, [dx, dy]) {
  const moved = ([x, y, ...rest]) => [+(x + dx).toFixed(4), +(y + dy).toFixed(4), ...rest];
  let copy = structuredClone(original);
  if (Array.isArray(copy)) copy = moved(copy);
  for (const key of ["at", "circle"]) copy[key] &&= moved(copy[key]);
  for (const key of ["polygon", "line", "ladders"]) copy[key] &&= copy[key].map(moved);
  copy.rect &&= [...moved(copy.rect.slice(0, 2)), ...moved(copy.rect.slice(2))];
  if (copy.profile) for (const key of ["z", "grip", "this_turn"]) delete copy[key];
  read(session.draft, item.list)[item.index] = copy;
}

/** The points by which a piece of terrain can be reshaped. */
export function gripsOf(item) {
  const { at, radius, corners } = item.list === "terrain" ? formOf(item) : { corners: [] };
  return at ? [[at[0] + radius, at[1]]] : corners;
}

export function reshape(item, original, grip, point) {
  const piece = thing(item);
  if (piece.circle) piece.circle[2] = Math.max(tidy([distance(piece.circle, point)])[0], 0.1);
  else if (piece.rect) {
    const [x0, y0, x1, y1] = original.rect;
    piece.rect = boxOf([[x1, y1], [x0, y1], [x0, y0], [x1, y0]][grip], tidy(point));
  } else (piece.polygon ?? piece.line)[grip] = tidy(point);
}

export const boxOf = ([ax, ay], [bx, by]) => [Math.min(ax, bx), Math.min(ay, by), Math.max(ax, bx), Math.max(ay, by)];
