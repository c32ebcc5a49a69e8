// The tabs, and the ways into and out of a game.

import * as analysis from "./analysis.js";
import { handTo } from "./board.js";
import { byId, download, offer, say } from "./dom.js";
import * as editor from "./editor.js";
import { leave, redo, resume, show, table, undo } from "./game.js";
import { bases } from "./items.js";
import * as orders from "./orders.js";
import * as puzzles from "./puzzles.js";
import { ask, cancel, Refusal } from "./server.js";
import { beginGame, gameSoFar, HAND, session } from "./session.js";

addEventListener("unhandledrejection", (event) => {
  say(event.reason.message);
  if (event.reason instanceof Refusal) event.preventDefault();
});

const catalogue = await ask("catalogue");
const form = byId("new").elements;
const seats = () => ({ good: form.good.value, evil: form.evil.value });
const fileName = (name, suffix) => `${(name ?? "table").replace(/[^\p{L}\p{N}]+/gu, "-")}.${suffix}`;
const draftOf = async (game) => (await ask("draft", game)).position;

async function open(tab) {
  if (tab === "edit") session.draft ??= await draftOf(gameSoFar());
  session.tab = tab;
  say(null);
  for (const each of byId("tabs").children) each.ariaCurrent = each.dataset.tab === tab ? "page" : null;
  for (const part of document.querySelectorAll("[data-in]")) part.hidden = !part.dataset.in.split(" ").includes(tab);
  handTo({ play: orders.handlers, edit: editor.handlers }[tab] ?? {});
  puzzles.list(catalogue.puzzles, open);
  byId("earlier").hidden = !session.earlier;
  if (tab !== "edit") return show();
  leave();
  return editor.refresh();
}

async function start() {
  const opening = { name: form.table.value, level: form.level.valueAsNumber, seed: Math.floor(Math.random() * 2 ** 32) };
  beginGame(await ask("open", opening), seats());
}

async function openFile(file) {
  const reader = new FileReader();
  await new Promise((resolve) => Object.assign(reader, { onloadend: resolve }).readAsDataURL(file));
  const opened = await ask("read", { name: file.name, base64: reader.result.split(",")[1] ?? "" });
  if (session.tab === "edit") return editor.replaceDraft(await draftOf(opened));
  beginGame(opened, opened.steps.length ? { good: HAND, evil: HAND } : seats());
  return open(opened.steps.length ? "analyse" : "play");
}

table.addEventListener("shown", () => {
  analysis.refresh();
  if (session.tab === "play") orders.refresh();
  if (session.tab === "play") puzzles.refresh();
  if (session.tab === "analyse") analysis.chart();
});

const clicks = {
  undo,
  redo,
  resume,
  cancel,
  "earlier": () => (([session.game, session.earlier] = [session.earlier, session.game]), open("play")),
  "reseat": () => ((session.game.seats = seats()), open("play")),
  "use": () => (beginGame({ position: structuredClone(session.draft), steps: [] }, seats()), open("play")),
  "copy": async () => editor.replaceDraft(await draftOf(gameSoFar())),
  "save-scenario": async () => download(fileName(session.draft.name, "yaml"), (await ask("write", { position: session.draft })).text),
  "save-record": async () => {
    const record = await ask("record", { ...gameSoFar(session.game.steps.length), ...session.game.seats });
    download(fileName(table.now.title, "json"), JSON.stringify(record));
  },
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", () => action());
for (const tab of byId("tabs").children) tab.addEventListener("click", () => open(tab.dataset.tab));
for (const each of document.querySelectorAll("[data-open]")) each.addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", ({ target }) => openFile(target.files[0]).finally(() => (target.value = "")));
byId("new").addEventListener("submit", async (event) => {
  event.preventDefault();
  await start();
  await open("play");
});
addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  const isFree = !(ctrlKey || metaKey || altKey || target.matches("input, select"));
  if (isFree && ["play", "analyse"].includes(session.tab)) ({ u: undo, r: redo })[key]?.();
});

Object.assign(bases, catalogue.profiles);
Object.assign(session, catalogue.session);
offer(form.table, catalogue.tables);
offer(form.good, [HAND, ...catalogue.agents]);
offer(form.evil, [HAND, ...catalogue.agents]);
offer(byId("against"), catalogue.agents);
form.evil.value = catalogue.agents[0];
byId("against").value = "champion";
if (!session.game) await start();
await open(session.tab);
