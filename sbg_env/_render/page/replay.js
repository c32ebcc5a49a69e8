const BEAT = 700; // Milliseconds for each order, at normal speed.
const FOLLOWING_ZOOM = 3;

const byId = (id) => document.getElementById(id);
const { frames, shapes } = JSON.parse(byId("replay").textContent);
const table = byId("table").firstElementChild;
const layer = table.appendChild(document.createElementNS(table.namespaceURI, "g"));
const entries = byId("log").querySelectorAll("li");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const drawn = new Map();
const viewer = new Viewer(table, { tap: onTap });
const modelCalled = (name) => name && [...layer.children].find((child) => child.dataset.model === name) || null;
let followed = null;
let current = 0;
let timer = null;

// Drawing

function shape(number) {
  if (!drawn.has(number)) {
    const holder = document.createElementNS(table.namespaceURI, "g");
    holder.innerHTML = shapes[number]; // Names in it were escaped when it was written.
    adoptHints(holder);
    drawn.set(number, holder.firstElementChild);
  }
  return drawn.get(number);
}

/** Slide a model, already drawn at the end of its route, along that route. */
function glide([name, route]) {
  const model = modelCalled(name);
  const [endX, endY] = route.at(-1);
  const steps = route.map(([x, y]) => ({ transform: `translate(${x - endX}px, ${y - endY}px)` }));
  model?.animate(steps, { duration: beat() / 2, easing: "ease-out" });
}

function markInLog(before, now) {
  const log = byId("log");
  before.removeAttribute("aria-current");
  now.setAttribute("aria-current", "step");
  log.scrollTop = now.offsetTop - Math.max(log.clientHeight - now.offsetHeight, 0) / 2;
}

function show(wanted) {
  const before = current;
  current = Math.min(Math.max(wanted, 0), frames.length - 1);
  const frame = frames[current];
  for (const animation of document.getAnimations()) animation.cancel();
  layer.replaceChildren(...frame.shapes.map(shape));
  for (const part of layer.children) {
    part.classList.toggle("acting", part.dataset.model === frame.actor);
  }
  if (current === before + 1 && !calm.matches) frame.routes.forEach(glide);
  follow(followed);

  byId("progress").textContent = frame.progress;
  for (const [side, [score, strength]] of Object.entries(frame.sides)) {
    byId(`score-${side}`).textContent = score;
    byId(`strength-${side}`).textContent = strength;
  }
  byId("scrubber").value = current;
  byId("cursor").style.left = `${(100 * (current + 0.5)) / frames.length}%`;
  byId("hint").hidden = true;
  markInLog(entries[before], entries[current]);
}

/** Keep a model in the middle, or given none, stop. */
function follow(name) {
  followed = name;
  byId("follow").hidden = !name;
  byId("follow").textContent = `Following ${name} ✕`;
  const base = modelCalled(name)?.querySelector("circle");
  if (base) viewer.look({ x: base.cx.baseVal.value, y: base.cy.baseVal.value });
}

function onTap(_, { target }) {
  const name = target.closest("[data-model]")?.dataset.model;
  if (name && viewer.zoom === 1 && table.clientWidth < 0.6 * viewer.width) viewer.zoomBy(FOLLOWING_ZOOM);
  follow(name);
}

// Playing

const beat = () => BEAT / byId("speed").value;
const atEnd = () => current === frames.length - 1;

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").setAttribute("aria-pressed", false);
}

function play() {
  show(atEnd() ? 0 : current + 1);
  if (atEnd()) return pause();
  timer = setTimeout(play, beat());
  byId("play").setAttribute("aria-pressed", true);
}

function goTo(wanted) {
  pause();
  show(wanted);
}

function startOfTurn(turn) {
  const start = frames.findIndex((frame) => frame.turn >= turn);
  return start < 0 ? frames.length - 1 : start;
}

// Controls

const actions = {
  "play": () => (timer === null ? play() : pause()),
  "previous": () => goTo(current - 1),
  "next": () => goTo(current + 1),
  "previous-turn": () => goTo(startOfTurn(frames[Math.max(current - 1, 0)].turn)),
  "next-turn": () => goTo(startOfTurn(frames[current].turn + 1)),
};
const keys = {
  " ": actions.play,
  ArrowLeft: actions.previous,
  ArrowRight: actions.next,
  ArrowUp: actions["previous-turn"],
  ArrowDown: actions["next-turn"],
  Home: () => goTo(0),
  End: () => goTo(Infinity),
};

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
byId("scrubber").addEventListener("input", ({ target }) => goTo(target.valueAsNumber));
byId("chart").addEventListener("click", ({ offsetX, currentTarget }) => {
  goTo(Math.floor((frames.length * offsetX) / currentTarget.clientWidth));
});
byId("log").addEventListener("click", ({ target }) => {
  const entry = target.closest("li");
  if (entry) goTo(Number(entry.dataset.frame));
});
byId("follow").addEventListener("click", () => follow(null));
byId("speed").addEventListener("change", ({ target }) => target.blur());
addEventListener("keydown", (event) => {
  const choosing = event.target === byId("speed") && !["ArrowLeft", "ArrowRight"].includes(event.key);
  if (event.altKey || event.ctrlKey || event.metaKey || choosing || viewer.obeys(event.key)) return;
  if (!Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key]();
});
document.body.addEventListener("pointermove", showHint);
document.body.addEventListener("pointerdown", showHint);
addEventListener("scroll", () => (byId("hint").hidden = true));

adoptHints(table);
show(0);
