// Puzzles: try, be judged, and see the answer.

import { analyse, present } from "./analysis.js";
import { button, byId, lines, make, spaced, titled } from "./dom.js";
import { goTo, isLatest, table } from "./game.js";
import { ask } from "./server.js";
import { beginGame, HAND, keep, session } from "./session.js";

const NEAR_ENOUGH = 0.02;

let descriptions = {};
let judged = null; // The steps that the last verdict was for.

export function list(puzzles, open) {
  descriptions = puzzles;
  const entries = Object.entries(puzzles).map(([name, description]) => {
    const title = titled(spaced(name.replace("puzzle_", ""))) + (session.solved.includes(name) ? " ✓ solved" : "");
    const entry = button(make("b", {}, title), async () => {
      beginGame(await ask("open", { name }), { good: HAND, evil: "champion-2000" }, name);
      await open("play");
    });
    entry.append(...lines([description], "aside"));
    return make("li", {}, entry);
  });
  byId("puzzles").replaceChildren(...entries);
}

async function showAnswer() {
  const first = session.game.steps.findIndex((step) => step.side === "good");
  if (table.now.toMove !== "good" || table.now.turn > session.game.position.turn) await goTo(Math.max(first, 0));
  present(await analyse("advise"));
}

export async function refresh() {
  const { puzzle, steps, position } = session.game;
  byId("task").hidden = !puzzle;
  if (!puzzle) return;
  const buttons = [button("Try again", () => goTo(0)), button("Show the answer", showAnswer)];
  byId("task").replaceChildren(...lines([descriptions[puzzle], table.now.goal]), make("div", { className: "row" }, ...buttons));
  const isDone = !table.now.toMove || table.now.turn > position.turn;
  if (!isDone || !isLatest() || judged === steps || table.now.toMove === "evil") return;
  judged = steps;
  const verdict = await analyse("judge", { side: "good", agent: "champion", from_start: true });
  if (!verdict) return (judged = null);
  const isSolved = verdict.loss <= NEAR_ENOUGH;
  present(verdict, [isSolved ? "Solved." : "There is better.", ...verdict.headline]);
  if (isSolved && !session.solved.includes(puzzle)) session.solved.push(puzzle);
  await keep();
}
