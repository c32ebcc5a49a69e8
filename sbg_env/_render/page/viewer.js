// Zoom, pan and hints for a drawn table. Points are in the drawing's own units.

const MOST_ZOOM = 12;
const SLOP = 6; // Pixels that a tap may wander.
const HINT_GAP = 14;

export class Viewer {
  #pointers = new Map();
  #gesture = null;

  /** `on` may have tap(point, event), hover(point, event), and grab(point), which gives a drag. */
  constructor(svg, on = {}) {
    Object.assign(this, { svg, on });
    this.frame(svg.viewBox.baseVal.width || 1, svg.viewBox.baseVal.height || 1);
    svg.addEventListener("pointerdown", (event) => this.#down(event));
    svg.addEventListener("pointermove", (event) => this.#move(event));
    svg.addEventListener("pointerup", (event) => this.#up(event));
    svg.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    svg.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoomBy(Math.exp(-event.deltaY / 400), this.pointOf(event));
    });
    for (const button of svg.parentNode.querySelectorAll("[data-zoom]")) {
      button.addEventListener("click", () => this.obeys(button.dataset.zoom));
    }
  }

  /** A drawing of another size is shown whole. */
  frame(width, height) {
    if (width === this.width && height === this.height) return;
    Object.assign(this, { width, height });
    this.look({ x: width / 2, y: height / 2 }, 1);
  }

  look({ x, y }, zoom = this.zoom) {
    this.zoom = Math.min(Math.max(zoom, 1), MOST_ZOOM);
    const [across, down] = [this.width / this.zoom, this.height / this.zoom];
    const within = (value, span, whole) => Math.min(Math.max(value, span / 2), whole - span / 2);
    this.centre = { x: within(x, across, this.width), y: within(y, down, this.height) };
    const corner = `${this.centre.x - across / 2} ${this.centre.y - down / 2}`;
    this.svg.setAttribute("viewBox", `${corner} ${across} ${down}`);
    this.svg.style.touchAction = this.zoom > 1 || this.on.grab ? "none" : "pan-y";
  }

  zoomBy(factor, at = this.centre) {
    const zoom = Math.min(Math.max(this.zoom * factor, 1), MOST_ZOOM);
    const toward = (centre, point) => point + ((centre - point) * this.zoom) / zoom;
    this.look({ x: toward(this.centre.x, at.x), y: toward(this.centre.y, at.y) }, zoom);
  }

  /** Whether the key was one of its own. */
  obeys(key) {
    const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, 0: 0 }[key];
    if (factor !== undefined) this.zoomBy(factor);
    return factor !== undefined;
  }

  pointOf({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
  }

  #down(event) {
    if (event.button !== 0) return;
    this.#pointers.set(event.pointerId, event);
    const alone = this.#pointers.size === 1;
    this.#gesture = { start: event, moved: !alone, drag: null };
  }

  #move(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before) return this.on.hover?.(this.pointOf(event), event);
    const gesture = this.#gesture;
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (!gesture.moved) {
      if (apart(event, gesture.start) < SLOP) return;
      gesture.moved = true;
      gesture.drag = this.on.grab?.(this.pointOf(gesture.start));
      this.svg.setPointerCapture(event.pointerId);
    }
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((each) => each !== event);
    if (other) return this.zoomBy(apart(event, other) / apart(before, other), this.pointOf(other));
    const [from, to] = [this.pointOf(before), this.pointOf(event)];
    if (gesture.drag) return gesture.drag.move(to);
    this.look({ x: this.centre.x + from.x - to.x, y: this.centre.y + from.y - to.y });
  }

  #up(event) {
    if (!this.#pointers.delete(event.pointerId)) return;
    if (this.#gesture.drag) this.#gesture.drag.drop(this.pointOf(event));
    else if (!this.#gesture.moved) this.on.tap?.(this.pointOf(event), event);
  }
}

/** Swap the browser's slow tooltips, which a phone never shows, for our own. */
export function adoptHints(root) {
  for (const title of root.querySelectorAll("title")) {
    title.parentNode.dataset.hint = title.textContent;
    title.remove();
  }
}

export function showHint({ target, clientX: x, clientY: y }) {
  const hint = document.getElementById("hint");
  const text = target.closest("[data-hint]")?.dataset.hint;
  hint.hidden = !text;
  if (!text) return;
  hint.textContent = text;
  const rightmost = document.documentElement.clientWidth - hint.offsetWidth - 4;
  const above = y - HINT_GAP - hint.offsetHeight;
  hint.style.left = `${Math.max(Math.min(x + HINT_GAP, rightmost), 4)}px`;
  hint.style.top = `${above > 0 ? above : y + HINT_GAP}px`;
}
