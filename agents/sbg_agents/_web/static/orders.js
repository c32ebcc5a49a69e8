// Giving orders by hand: choosing a model, aiming it, and seeing what would happen first.

import { distance, fingerWidth, lay, ring, takeKeys } from "./board.js";
import { button, byId, lines, say } from "./dom.js";
import { give, isByHand, table } from "./game.js";
import { ask, latestOnly } from "./server.js";
import { gameSoFar, session } from "./session.js";

const PROMPTS = {
  move: "Choose a model with a dashed ring.",
  declare: "Choose a hero to declare a heroic action, or declare nothing.",
  priority: "You won the roll. Keep priority, or give it away.",
};

const AIMING = [
  "Point at the table for one straight leg, or at an enemy to charge; its rim picks the side.",
  "It is sure to reach the ground in a solid outline. A dashed one needs a test.",
];

let chosen = null; // A name.
let aimed = null; // The last preview, with its point.
let chosenAt = null; // The position in which it was chosen.

const asked = () => (isByHand() ? table.now.asked : []);
const isAiming = () => chosen !== null && table.now.phase === "move";
const modelAt = (point) => asked().find(({ at, radius }) => at && distance(at, point) <= Math.max(radius, fingerWidth()));

function explain(texts, isRefused = false) {
  byId("preview").replaceChildren(...lines(texts));
  byId("preview").classList.toggle("refused", isRefused);
  if (chosen) byId("orders").scrollIntoView({ block: "nearest" });
}

async function commit(order) {
  say(null);
  aimed = null;
  await give(order);
}

const findReach = latestOnly(async (model, now) => {
  const { svg } = await ask("reach", { ...gameSoFar(), model }).catch(() => ({ svg: "" }));
  if (chosen === model && table.now === now && session.tab === "play") lay("reach", svg);
});

async function choose(name) {
  const now = (chosenAt = table.now);
  [chosen, aimed] = [name, null];
  for (const layer of ["reach", "ghost"]) lay(layer, "");
  byId("marks").replaceChildren(
    ...asked().filter(({ at }) => at).map((m) => ring(m.at, m.radius + 0.1, m.name === name ? "chosen" : "waiting")),
  );
  byId("asked").replaceChildren(...asked().map((m) => button(m.name, () => pick(m), m.name === name)));
  byId("actions").replaceChildren();
  byId("aiming").hidden = !isAiming();
  byId("confirm").hidden = true;
  if (!name) return explain([isByHand() ? PROMPTS[now.phase] : now.toMove ? "It is the other side's go." : now.progress]);
  const { orders, moveLeft } = await ask("choose", { ...gameSoFar(), model: name });
  if (chosen !== name || table.now !== now) return;
  byId("actions").replaceChildren(...Object.entries(orders).map(([order, label]) => button(label, () => commit(order))));
  if (!isAiming()) return explain([name]);
  if (!aimed) explain([`${name} has ${moveLeft} of Move.`, ...AIMING]);
  findReach(name, now);
}

function pick(model) {
  takeKeys(model.at);
  return choose(model.name);
}

const preview = (point) => ask("preview", { ...gameSoFar(), model: chosen, point, verb: byId("verb").value });

const aim = latestOnly(async (point, needsConfirming) => {
  const [model, now] = [chosen, table.now];
  if (!isAiming()) return;
  const found = await preview(point);
  if (chosen !== model || table.now !== now) return;
  aimed = { ...found, point };
  lay("ghost", found.svg);
  byId("confirm").hidden = !(found.legal && needsConfirming);
  explain([found.words, ...(found.legal ? [found.cost] : []), ...found.odds], !found.legal);
});

/** A finger cannot hover, so its first tap only aims. */
async function tap(point, how) {
  if (!isByHand()) return;
  const model = modelAt(point);
  if (model) return choose(model.name === chosen ? null : model.name);
  if (!isAiming()) return;
  const isAgain = aimed && distance(aimed.point, point) <= fingerWidth();
  if (how === "touch") return isAgain && aimed.legal ? commit(aimed.order) : aim(point, true);
  const now = table.now;
  const found = await preview(point); // Its own, since the mouse may have moved on by the time it comes.
  if (found.legal && table.now === now) await commit(found.order);
  else aim(point, false);
}

function hover(point) {
  if (isAiming() && !modelAt(point)) aim(point, false);
}

function key({ key }) {
  const names = asked().map(({ name }) => name);
  if (key === "Escape") choose(null);
  else if (key === "n" && names.length) pick(asked()[(names.indexOf(chosen) + 1) % names.length]);
  else return false;
  return true;
}

export const handlers = { tap, hover, key, isAiming };

/** A model that has Move left stays chosen. */
export function refresh() {
  const answers = isByHand() ? Object.entries(table.now.answers) : [];
  byId("answers").replaceChildren(...answers.map(([order, label]) => button(label, () => commit(order))));
  const goesOn = asked().some(({ name }) => name === chosen) && chosenAt.progress === table.now.progress;
  byId("verb").value = "auto";
  return choose(goesOn ? chosen : null);
}

byId("confirm").addEventListener("click", () => commit(aimed.order));
byId("verb").addEventListener("change", () => aimed && aim(aimed.point, true));
byId("typed").addEventListener("submit", async (event) => {
  event.preventDefault();
  await commit(byId("order").value);
  byId("order").value = "";
});
