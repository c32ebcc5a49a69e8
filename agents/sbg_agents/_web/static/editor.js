// Setting up a position by dragging.

import { distance, fingerWidth, label, outline, ring, showPicture, takeKeys } from "./board.js";
import { button, byId, make, offer, say } from "./dom.js";
import { field, fieldsOf, GAME, GOALS, profilesOf } from "./fields.js";
import * as items from "./items.js";
import { ask, latestOnly } from "./server.js";
import { keep, session } from "./session.js";

const { thing, tidy } = items;
const PIECES = {
  Wall: { kind: "obstacle", height: 1 },
  Platform: { kind: "obstacle", height: 2, climbable: true },
  Building: { kind: "impassable" },
  Wood: { kind: "difficult", type: "wood" },
  Water: { kind: "water" },
  Pit: { kind: "pit", depth: 2, climbable: true },
  Doorway: { kind: "doorway" },
};
const HOW = {
  Select: "Drag anything to move it, or a white handle to reshape it. Delete removes it.",
  Models: "Drag from the first model of a rank to the last.",
  Marker: "Tap where it goes.",
  Ladder: "Tap the edge of a wall, a platform or a pit.",
  Ruler: "Drag to measure. From a model, it measures from the edge of the base.",
  ...Object.fromEntries(Object.keys(PIECES).map((name) => [name, "Drag from corner to corner."])),
};

let tool = "Select";
let chosen = null;
let faults = [];
const undone = [];

function mark(...more) {
  const faulty = faults.filter((fault) => fault.list && thing(fault));
  const own = chosen ? [items.drawn(chosen, "chosen"), ...items.gripsOf(chosen).map((at) => ring(at, fingerWidth() / 2, "handle"))] : [];
  byId("marks").replaceChildren(...faulty.map((fault) => items.drawn(fault, "faulty")), ...own, ...more);
}

const check = latestOnly(async () => {
  byId("use").disabled = true;
  const [found] = await Promise.all([ask("check", { position: session.draft }), keep()]);
  if (session.tab !== "edit") return;
  faults = found.faults;
  if (found.svg) showPicture(found);
  const entry = (className) => (fault) => make("li", { className, onclick: () => fault.list && choose(fault) }, fault.words);
  byId("faults").replaceChildren(...faults.map(entry("")), ...found.warnings.map(entry("warning")));
  byId("use").disabled = byId("save-scenario").disabled = faults.length > 0;
  mark();
});

export function change(edit, before = JSON.stringify(session.draft)) {
  say(null);
  undone.push(before);
  edit();
  return check();
}

function choose(item) {
  chosen = item && thing(item) ? { list: item.list, index: item.index } : null;
  const own = chosen;
  const fields = own ? fieldsOf(thing(own), session.draft).map((each) => field(() => thing(own), each, change)) : [];
  byId("item").replaceChildren(...fields, ...(own ? [button("Remove it", removeChosen)] : []));
  mark();
}

function removeChosen() {
  change(() => items.remove(chosen));
  faults = [];
  choose(null);
}

function showSettings() {
  const changeGame = (edit) => change(() => {
    const kind = session.draft.goal?.kind;
    edit();
    const now = session.draft.goal?.kind;
    if (now === kind) return;
    items.write(session.draft, "goal", now && { kind: now, ...(now === "escape" && { exits: { good: "north" } }) });
    showSettings();
  });
  const fields = [...GAME, ...(GOALS[session.draft.goal?.kind] ?? [])];
  byId("settings").replaceChildren(...fields.map((each) => field(() => session.draft, each, changeGame)));
}

function take(name) {
  tool = name;
  byId("tools").replaceChildren(...Object.keys(HOW).map((each) => button(each, () => (take(each), takeKeys()), each === tool)));
  byId("how").textContent = HOW[tool];
  byId("muster").hidden = tool !== "Models";
}

// What each tool makes

const rankSize = () => Math.min(Math.max(byId("count").valueAsNumber || 1, 1), 40);

/** Their bases at least touch, so a short drag gives a close rank. */
function placesInRank(from, to) {
  const count = rankSize();
  const least = 2 * items.radiusOf({ profile: byId("profile").value }) + 0.02;
  const length = distance(from, to);
  const way = length ? to.map((value, axis) => (value - from[axis]) / length) : [1, 0];
  const apart = Math.max(length / Math.max(count - 1, 1), least);
  return Array.from({ length: count }, (_, n) => from.map((value, axis) => +(value + way[axis] * apart * n).toFixed(3)));
}

function addRank(from, to) {
  const profile = byId("profile").value;
  const stem = profile.split("_").at(-1);
  const taken = new Set(items.itemsIn(...items.MODELS).map((item) => thing(item).name));
  let number = 0;
  for (const at of placesInRank(from, to)) {
    while (taken.has(stem + ++number));
    items.add(`sides.${byId("side").value}.models`, { name: stem + number, profile, at });
  }
}

function addPiece(from, to) {
  const [x0, y0, x1, y1] = items.boxOf(from, to);
  const shape = tool === "Doorway" ? { line: [from, to] } : { rect: [x0, y0, Math.max(x1, x0 + 0.25), Math.max(y1, y0 + 0.25)] };
  choose(items.add("terrain", { ...PIECES[tool], ...shape }));
  take("Select");
}

function addLadder(point) {
  const away = (item) => distance(items.nearestOnEdge(item, point), point);
  const [piece] = items.itemsIn("terrain").filter((item) => ["obstacle", "pit"].includes(thing(item).kind)).sort((a, b) => away(a) - away(b));
  if (!piece || away(piece) > 1.5) return say(HOW.Ladder);
  (thing(piece).ladders ??= []).push(items.nearestOnEdge(piece, point).map((value) => +value.toFixed(3)));
}

function addMarker(point) {
  if (session.draft.goal?.kind !== "hold") session.draft.goal = { kind: "hold" };
  items.add("goal.markers", point);
  showSettings();
}

function ruler(from, to) {
  const [start, end] = [from, to].map((point) => {
    const item = items.itemAt(point);
    return item && items.MODELS.includes(item.list) ? items.formOf(item) : { at: point, radius: 0 };
  });
  const length = Math.max(distance(start.at, end.at) - start.radius - end.radius, 0);
  const middle = start.at.map((value, axis) => (value + end.at[axis]) / 2);
  mark(outline([start.at, end.at]), label(middle, `${length.toFixed(1)}"`));
}

// Pointing

let rulerStart = null;

function tap(point) {
  const at = tidy(point);
  if (tool === "Select") return choose(items.itemAt(point));
  if (tool === "Ruler") {
    ruler(rulerStart ?? point, point);
    rulerStart = rulerStart ? null : point;
    return;
  }
  const makers = { Models: () => addRank(at, at), Marker: () => addMarker(at), Ladder: () => addLadder(point) };
  return change(makers[tool] ?? (() => addPiece(at, [at[0] + 3, at[1] + ({ Wall: 0.5, Doorway: 0 }[tool] ?? 3)])));
}

function moving(start) {
  const grip = chosen ? items.gripsOf(chosen).findIndex((at) => distance(at, start) <= fingerWidth()) : -1;
  if (grip < 0) choose(items.itemAt(start));
  if (!chosen) return null;
  const [before, original] = [JSON.stringify(session.draft), structuredClone(thing(chosen))];
  function move(point) {
    if (grip >= 0) items.reshape(chosen, original, grip, point);
    else items.shift(chosen, original, tidy([point[0] - start[0], point[1] - start[1]]));
    mark();
  }
  return { move, drop: (point) => change(() => (move(point), choose(chosen)), before) };
}

function grab(start) {
  const from = tidy(start);
  if (tool === "Select") return moving(start);
  if (tool === "Ruler") return { move: (point) => ruler(start, point), drop: (point) => ruler(start, point) };
  if (tool === "Models") {
    const radius = items.radiusOf({ profile: byId("profile").value });
    return {
      move: (point) => mark(...placesInRank(from, tidy(point)).map((at) => ring(at, radius))),
      drop: (point) => change(() => addRank(from, tidy(point))),
    };
  }
  if (!(tool in PIECES)) return null;
  function move(point) {
    const [x, y] = tidy(point);
    const size = `${Math.abs(x - from[0]).toFixed(1)}" × ${Math.abs(y - from[1]).toFixed(1)}"`;
    mark(outline(tool === "Doorway" ? [from, [x, y]] : [from, [x, from[1]], [x, y], [from[0], y]]), label([x, y + 0.4], size));
  }
  return { move, drop: (point) => change(() => addPiece(from, tidy(point))) };
}

function key({ key }, step) {
  if (!chosen || tool !== "Select") return false;
  if (step) change(() => (items.shift(chosen, thing(chosen), step), choose(chosen)));
  else if (key === "Delete" || key === "Backspace") removeChosen();
  else if (key === "Escape") choose(null);
  else return false;
  return true;
}

export const handlers = { tap, grab, key, isAiming: () => true };

export function refresh() {
  const profile = byId("profile").value;
  offer(byId("profile"), profilesOf(session.draft));
  if (profilesOf(session.draft).includes(profile)) byId("profile").value = profile;
  faults = [];
  take(tool);
  choose(null);
  showSettings();
  return check();
}

/** It can be undone, like any edit. */
export function replaceDraft(position) {
  if (session.draft) undone.push(JSON.stringify(session.draft));
  session.draft = position;
  return refresh();
}

byId("unedit").addEventListener("click", () => {
  if (undone.length) session.draft = JSON.parse(undone.pop());
  return refresh();
});
byId("clear").addEventListener("click", () => {
  const { board, rules } = session.draft;
  return replaceDraft({ name: "My table", rules, board, priority: "good" });
});
for (const form of ["item", "settings"]) byId(form).addEventListener("submit", (event) => event.preventDefault());
