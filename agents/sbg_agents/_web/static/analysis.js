// The champion's chances, its advice, and its verdict on a plan.

import { lay } from "./board.js";
import { button, byId, lines, make, say, titled } from "./dom.js";
import { give, goTo, table } from "./game.js";
import { ask, latestOnly, think } from "./server.js";
import { gameSoFar, HAND, session } from "./session.js";

let finding = null; // With the orders that led to the position that it is about.

const percent = (chance) => `${Math.round(100 * chance)}%`;
const storyTo = (length) => JSON.stringify([session.game.seed, gameSoFar(length).steps]);

export const chart = latestOnly(async () => {
  const { steps, shown } = session.game;
  const { side, points, worst } = await ask("chances", gameSoFar(steps.length));
  const x = (step) => (100 * step) / Math.max(steps.length, 1);
  const curve = points.map(([step, chance]) => `L${x(step)} ${100 * (1 - chance)}`).join("");
  const [, now] = points.findLast(([step]) => step <= shown) ?? points[0];
  byId("curve").setAttribute("d", `M-2 102V${100 * (1 - points[0][1])}${curve}H102V102Z`);
  byId("now").setAttribute("d", `M${x(shown)} 0V100`);
  byId("chance").textContent = `${titled(side)}'s chance, by the champion: ${percent(now)}`;
  byId("worst").replaceChildren(
    ...worst.map(({ step, side, turn, loss }) => button(`${titled(side)} lost ${percent(loss)} in turn ${turn}`, () => goTo(step))),
  );
});

export const analyse = (kind, more = {}) =>
  think(kind === "advise" ? "Looking for a plan." : "Judging the moves.", { ...gameSoFar(), kind, agent: byId("against").value, ...more });

export function present(found, headline = found?.headline) {
  finding = found && { ...found, headline, story: storyTo(found.step), chosen: 0 };
  refresh();
}

async function follow(plan) {
  await goTo(finding.step);
  for (const [order, expected] of plan.orders) {
    const result = await give(order);
    if (result !== expected) return result && say(`${order} did not go as planned, so the plan stops here. Ask again.`);
  }
}

async function look(number) {
  finding.chosen = number;
  await goTo(finding.step);
}

/** Advice goes when its position does. A verdict stays for as long as the moves before it do. */
export function refresh() {
  const isHere = finding?.step === session.game.shown;
  if (finding && (finding.story !== storyTo(finding.step) || !(isHere || "loss" in finding))) finding = null;
  const plan = finding?.plans[finding.chosen];
  lay("plan", finding && isHere ? plan.svg : "");
  byId("advise").disabled = !table.now.toMove;
  if (!finding) return byId("finding").replaceChildren();
  const choices = finding.plans.map(({ name, score, summary }, number) => {
    const choice = button(`${score.toFixed(2)} · ${name}: ${summary}`, () => look(number), isHere && number === finding.chosen);
    return Object.assign(choice, { className: "plan" });
  });
  const steps = (finding.chosen ? [] : finding.steps).map(({ words, why, fallbacks }) =>
    make("li", {}, make("b", {}, words), ...lines([why]), ...lines(fallbacks, "fallback")),
  );
  byId("finding").replaceChildren(
    ...lines(finding.headline),
    ...choices,
    make("div", { className: "row" }, ...(isHere ? [button("Play this plan", () => follow(plan))] : []), button("Dismiss", () => present(null))),
    make("ol", {}, ...steps),
    ...lines(finding.notes, "aside"),
  );
}

byId("advise").addEventListener("click", async () => present(await analyse("advise")));
byId("judge").addEventListener("click", async () => {
  const { steps, shown, seats } = session.game;
  const played = steps.slice(0, shown);
  const side = (played.findLast((step) => seats[step.side] === HAND) ?? played.at(-1))?.side ?? "good";
  present(await analyse("judge", { side }));
});
byId("chart").addEventListener("click", ({ clientX, currentTarget }) => {
  const { left, width } = currentTarget.getBoundingClientRect();
  goTo(Math.round((session.game.steps.length * (clientX - left)) / width));
});
