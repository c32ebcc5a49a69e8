// Questions to the engine. No rule is known on this side.

import { byId } from "./dom.js";

const POLL = 80; // Milliseconds.
const PATIENCE = 4000;

export class Refusal extends Error {}

export async function ask(question, data = {}) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(data) };
  const response = await fetch(`api/${question}`, options).catch(() => {
    throw new Refusal("The server does not answer. Run sbg table again: your game is kept.");
  });
  if (response.status >= 500) throw new Refusal("That went wrong in the server. Its terminal says why.");
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

/** Has one question under way at a time, and skips to the newest of any that come meanwhile. */
export function latestOnly(work) {
  let waiting = null;
  let running = null;
  async function run() {
    try {
      while (waiting) {
        const given = waiting;
        waiting = null;
        await work(...given);
      }
    } finally {
      running = null;
    }
  }
  return (...given) => {
    waiting = given;
    return (running ??= run());
  };
}

let current = null;

export function cancel() {
  if (current) current.isWanted = false;
  current = null;
  byId("busy").hidden = true;
}

/** Long work, with its progress shown. It gives null if it is cancelled, or other work begins. */
export async function think(doing, data) {
  cancel();
  const own = (current = { isWanted: true });
  const started = Date.now();
  byId("doing").textContent = doing;
  byId("share").removeAttribute("value");
  byId("busy").hidden = false;
  try {
    const ticket = await ask("start", data);
    while (own.isWanted) {
      const { result, share } = await ask("poll", ticket);
      if (result !== undefined) return own.isWanted ? result : null;
      if (share > 0) byId("share").value = share;
      else if (Date.now() - started > PATIENCE) byId("doing").textContent = `${doing} The first time, it compiles.`;
      await new Promise((resolve) => setTimeout(resolve, POLL));
    }
    await ask("cancel", ticket);
    return null;
  } finally {
    if (current === own) cancel();
  }
}
