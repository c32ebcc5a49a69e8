// The forms for a position's keys. Whether a value will do is for the loader to say.

import { make, offer } from "./dom.js";
import { bases, read, write } from "./items.js";

const SIDES = ["", "good", "evil"];
const EDGES = ["", "north", "east", "south", "west"];

// Each is a key, its label, and its kind or its choices.
export const GAME = [
  ["name", "Name", "text"],
  ["rules", "Rules", ["classic", "2018", "2024"]],
  ["board", "Width, depth", "numbers"],
  ["turns", "Last turn", "number"],
  ["turn", "This turn", "number"],
  ["priority", "Priority", SIDES],
  ["to_move", "To move", SIDES],
  ["phase", "Phase (2018, 2024)", ["", "priority", "declare", "move"]],
  ["score.good", "Good's score", "number"],
  ["score.evil", "Evil's score", "number"],
  ["goal.kind", "Goal", ["", "hold", "escape"]],
];
export const GOALS = {
  hold: [["goal.radius", "Markers' radius", "number"], ["goal.scored", "Scored", ["each_turn", "at_end"]]],
  escape: [["goal.exits.good", "Good leaves by", EDGES], ["goal.exits.evil", "Evil leaves by", EDGES]],
};
const FACES = [["climbable", "Climbable", "flag"], ["ladders", "Ladders (x, y each)", "points"]];
const KINDS = {
  obstacle: [["height", "Height", "number"], ...FACES],
  pit: [["depth", "Depth", "number"], ...FACES],
  impassable: [["height", "Height, if it can be seen over", "number"]],
  difficult: [["type", "Type", ["", "wood", "rock"]]],
  water: [["deep", "Deep", "flag"]],
};
const SHAPES = { rect: "Corners", circle: "Centre, radius", polygon: "Corners", line: "Ends" };

export function fieldsOf(it, draft) {
  if (Array.isArray(it)) return [["0", "x", "number"], ["1", "y", "number"]];
  if (!it.profile) {
    const shape = Object.keys(SHAPES).find((key) => it[key]);
    const form = [shape, SHAPES[shape], Array.isArray(it[shape][0]) ? "points" : "numbers"];
    return [["name", "Name", "text"], form, ...(KINDS[it.kind] ?? [])];
  }
  const heroic = [
    ["might", "Might left", "number"], ["will", "Will left", "number"], ["fate", "Fate left", "number"],
    ["wargear", "Wargear, if not its own", "words"], ["leader", "Leader", "flag"],
  ];
  return [
    ["name", "Name", "text"], ["profile", "Profile", profilesOf(draft)], ["at", "Centre", "numbers"],
    ["wounds", "Wounds left", "number"], ["move_left", "Move left", "number"], ["engaged", "Engaged with", "words"],
    ["prone", "Prone", "flag"], ["z", "Level, if on a face", "number"],
    ...((draft.rules ?? "classic") === "classic" ? [] : heroic),
  ];
}

export const profilesOf = (draft) => [...new Set([...Object.keys(draft.profiles ?? {}), ...Object.keys(bases)])];

function parsed(input, kind) {
  const text = input.value.trim();
  if (kind === "flag") return input.checked || undefined;
  if (text === "") return undefined;
  if (kind === "words") return text.split(",").map((word) => word.trim());
  if (kind === "text" || Array.isArray(kind)) return text;
  const numbers = text.split(/[\s,;]+/).map(Number);
  if (numbers.some(Number.isNaN) || (kind === "number" && numbers.length > 1)) return null;
  if (kind === "points") return numbers.length % 2 ? null : numbers.flatMap((x, n) => (n % 2 ? [] : [[x, numbers[n + 1]]]));
  return kind === "number" ? numbers[0] : numbers;
}

function shown(value) {
  const rounded = (each) => (typeof each === "number" ? +each.toFixed(2) : each);
  return [value ?? ""].flat(2).map(rounded).join(", ");
}

/** `change` is given a function that makes the edit. `holder` gives what is edited, afresh. */
export function field(holder, [key, label, kind], change) {
  const value = read(holder(), key);
  const input = make(Array.isArray(kind) ? "select" : "input", { name: key });
  if (Array.isArray(kind)) offer(input, kind);
  if (kind === "flag") Object.assign(input, { type: "checkbox", checked: Boolean(value) });
  else if (value !== undefined) input.value = shown(value);
  input.onchange = () => {
    const typed = parsed(input, kind);
    const isNeeded = key in SHAPES || ["0", "1", "at", "board"].includes(key);
    input.setCustomValidity(typed === null || (isNeeded && typed === undefined) ? "Give numbers here, such as 4.5" : "");
    if (input.reportValidity()) change(() => write(holder(), key, typed));
  };
  return make("label", {}, label, input);
}
