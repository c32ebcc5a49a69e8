// All that is kept: the game, the position that is being set up, and the puzzles that are solved.

import { ask, latestOnly } from "./server.js";

export const HAND = "you";

export const session = { tab: "play", game: null, earlier: null, draft: null, solved: [] };
export const keep = latestOnly(() => ask("keep", { session }));

/** The game as the server takes it: up to the step that is shown, or to any other. */
export function gameSoFar(length = session.game.shown) {
  const { position, seed, steps } = session.game;
  return { position, seed, steps: steps.slice(0, length).map(({ order, dice }) => ({ order, dice })) };
}

/** The game that it replaces is kept, if anyone had moved in it by hand. */
export function beginGame({ position, steps }, seats, puzzle = null) {
  const old = session.game;
  if (old && !old.puzzle && old.steps.some(({ side }) => old.seats[side] === HAND)) session.earlier = old;
  const seed = Math.floor(Math.random() * 2 ** 32);
  session.game = { position, steps, shown: steps.length, seed, seats, puzzle };
}
