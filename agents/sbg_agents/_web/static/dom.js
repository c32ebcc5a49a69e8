// Users' text is only ever set as text.

export const byId = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const lines = (texts, className = "") => texts.map((text) => make("p", { className }, text));

export function button(label, onclick, pressed = null) {
  return make("button", { type: "button", onclick, ariaPressed: pressed }, label);
}

export function offer(select, values) {
  select.replaceChildren(...values.map((value) => new Option(spaced(value), value)));
}

export const spaced = (name) => name.replaceAll("_", " ");
export const titled = (word) => word[0].toUpperCase() + word.slice(1);

export function say(words) {
  byId("message").hidden = !words;
  byId("message").textContent = words ?? "";
  if (words) byId("message").scrollIntoView({ block: "nearest" });
}

export function download(name, text) {
  const link = make("a", { href: URL.createObjectURL(new Blob([text])), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}
