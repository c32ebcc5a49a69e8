// The game that is shown: its picture and its log, adding orders to it, and the agents' turns.

import { showPicture } from "./board.js";
import { byId, lines, make, titled } from "./dom.js";
import { ask, cancel, think } from "./server.js";
import { gameSoFar, HAND, keep, session } from "./session.js";

const PAUSE = 500; // Milliseconds between two agents' moves.
const LOGGED = 150;

/** It fires "shown" whenever another position is on the table. */
export const table = Object.assign(new EventTarget(), { now: null, isPaused: false });
let version = 0; // Of the position that is wanted,
let drawn = null; // and the one that is on the table, with its game and step.

export const isLatest = () => session.game.shown === session.game.steps.length;
export const isByHand = () => session.game.seats[table.now?.toMove] === HAND;

/** Whatever was asked about the position before is no longer wanted. */
export function leave() {
  version += 1;
  cancel();
}

/** Work on a position goes on for as long as that position is shown. */
export async function show() {
  const { game } = session;
  const wanted = [game, game.steps, game.shown, game.seats];
  const isNew = drawn?.version !== version || wanted.some((part, n) => part !== drawn.wanted[n]);
  if (isNew) leave();
  const own = version;
  const [now] = await Promise.all([ask("view", gameSoFar()), keep()]);
  if (own !== version) return;
  table.now = now;
  drawn = { version, wanted };
  showPicture(now);
  tell(now);
  table.dispatchEvent(new Event("shown"));
  if (isNew && now.toMove && !isByHand() && isLatest() && !table.isPaused) reply(own);
}

async function reply(own) {
  const agent = session.game.seats[table.now.toMove];
  if (!Object.values(session.game.seats).includes(HAND)) await new Promise((go) => setTimeout(go, PAUSE));
  if (own !== version) return;
  let found = null;
  try {
    found = await think(`${agent} is moving.`, { ...gameSoFar(), kind: "reply", agent });
  } finally {
    if (!found && own === version) {
      table.isPaused = true;
      tell(table.now);
    }
  }
  if (found && own === version) await add(found.steps);
}

function add(steps) {
  const game = session.game;
  game.steps = [...game.steps.slice(0, game.shown), ...steps];
  game.shown = game.steps.length;
  table.isPaused = false;
  return show();
}

/** Gives the order's result, or null if the table that it was meant for has changed. */
export async function give(order) {
  const own = version;
  if (drawn?.version !== own) return null;
  const step = await ask("play", { ...gameSoFar(), order });
  if (own !== version) return null;
  await add([step]);
  return step.result;
}

export function goTo(shown) {
  session.game.shown = Math.min(Math.max(shown, 0), session.game.steps.length);
  return show();
}

const isOwn = (step) => session.game.seats[step.side] === HAND;

export function undo() {
  const { steps, shown } = session.game;
  const own = steps.slice(0, shown).findLastIndex(isOwn);
  return goTo(own < 0 ? shown - 1 : own);
}

export function redo() {
  const { steps, shown } = session.game;
  const next = steps.findIndex((step, index) => index > shown && (isOwn(step) || !steps.some(isOwn)));
  return goTo(next < 0 ? steps.length : next);
}

export const resume = () => add([]);

function tell(now) {
  const { steps, shown, seats } = session.game;
  byId("title").textContent = document.title = now.title;
  byId("progress").textContent = now.progress;
  byId("goal").textContent = now.goal;
  byId("sides").replaceChildren(
    ...Object.entries(now.sides).map(([side, [score, strength]]) =>
      make("div", { className: side }, make("b", {}, `${titled(side)} ${score}`), ...lines([`${seats[side]} · ${strength}`], "aside")),
    ),
  );
  byId("key").replaceChildren(
    ...now.key.map(([caption, swatch]) => make("li", {}, make("span", { innerHTML: swatch }), caption)),
  );
  const beats = steps.slice(0, shown).flatMap(({ told, side }) => told.map(([kind, words]) => ({ kind, words, side })));
  byId("log").replaceChildren(
    ...beats.slice(-LOGGED).reverse().map(({ kind, words, side }) =>
      make("li", { className: kind === "order" ? side : kind }, ...lines(words)),
    ),
  );
  byId("undo").disabled = shown === 0;
  byId("redo").disabled = isLatest();
  byId("resume").hidden = !now.toMove || isByHand() || (isLatest() && !table.isPaused);
}
