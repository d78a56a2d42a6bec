// Pan and zoom, by mouse, touch and button.

import { byId } from "./dom.js";

const CLOSEST = 4;
const SETTLE_MILLISECONDS = 150;
const DRAG_PIXELS = 5;
const EDGE_PIXELS = 30;
/** Below this scale, hex numbers are too small to read and only slow the drawing. */
const NUMBERS_FROM = 0.65;

export class Camera {
  /** Whether the press that has just ended moved the map, and so was no click. */
  dragged = false;

  #table = byId("table");
  #bounds;
  #centre = { x: 0, y: 0 };
  #scale = 1;
  #pointers = new Map();
  /** The scale at which the terrain was last drawn. */
  #printedAt = 1;
  #timer;

  constructor([x, y, width, height]) {
    this.#bounds = { x, y, width, height };
    const table = this.#table;
    table.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    table.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#drag(event));
    for (const name of ["pointerup", "pointercancel"]) {
      addEventListener(name, (event) => this.#pointers.delete(event.pointerId));
    }
    byId("zoom-in").onclick = () => this.zoom(1.4);
    byId("zoom-out").onclick = () => this.zoom(1 / 1.4);
    byId("zoom-all").onclick = () => this.frame(this.#bounds);
    this.#printGround();
    new ResizeObserver(() => this.#show()).observe(table);
  }

  /** What is on screen, in the map's units. */
  get view() {
    const width = this.#table.clientWidth / this.#scale;
    const height = this.#table.clientHeight / this.#scale;
    return { x: this.#centre.x - width / 2, y: this.#centre.y - height / 2, width, height };
  }

  get scale() {
    return this.#scale;
  }

  pointOf({ clientX, clientY }) {
    const [{ left, top }, { x, y }] = [this.#table.getBoundingClientRect(), this.view];
    return { x: x + (clientX - left) / this.#scale, y: y + (clientY - top) / this.#scale };
  }

  /** Show a box, or with `least` as much of its middle as can be seen at that scale. */
  frame(box, least = 0) {
    this.#scale = Math.min(Math.max(this.#fit(box), least), 1.6);
    this.#centre = middleOf(box);
    this.#printGround();
    this.#show();
  }

  /** Pan to a box, unless it can be seen already. */
  reveal(box) {
    const [{ x, y, width, height }, edge] = [this.view, EDGE_PIXELS / this.#scale];
    const across = box.x >= x + edge && box.x + box.width <= x + width - edge;
    if (across && box.y >= y + edge && box.y + box.height <= y + height - edge) return;
    this.#centre = middleOf(box);
    this.#show();
  }

  zoom(factor, fixed = this.#centre) {
    const farthest = Math.min(this.#fit(this.#bounds) * 0.8, 1);
    const scale = Math.min(Math.max(this.#scale * factor, farthest), CLOSEST);
    const share = this.#scale / scale;
    const { x, y } = this.#centre;
    this.#centre = { x: fixed.x + (x - fixed.x) * share, y: fixed.y + (y - fixed.y) * share };
    this.#scale = scale;
    this.#show();
  }

  #fit({ width, height }) {
    return Math.min(this.#table.clientWidth / width, this.#table.clientHeight / height);
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), this.pointOf(event));
  }

  #press(event) {
    this.dragged = this.#pointers.size > 0;
    if (event.button === 0) this.#pointers.set(event.pointerId, event);
  }

  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    if (!before || (!this.dragged && apart(before, event) < DRAG_PIXELS)) return;
    this.dragged = true;
    this.#pointers.set(event.pointerId, event);
    const other = [...this.#pointers.values()].find((it) => it !== event);
    if (other)
      return this.zoom(apart(event, other) / (apart(before, other) || 1), this.pointOf(other));
    this.#centre.x -= (event.clientX - before.clientX) / this.#scale;
    this.#centre.y -= (event.clientY - before.clientY) / this.#scale;
    this.#show();
  }

  #show() {
    const [bounds, centre, view] = [this.#bounds, this.#centre, this.view];
    centre.x = keptOn(centre.x, bounds.x, bounds.width, view.width);
    centre.y = keptOn(centre.y, bounds.y, bounds.height, view.height);
    byId("board").setAttribute("viewBox", Object.values(this.view).join(" "));
    this.#slideGround();
    clearTimeout(this.#timer);
    if (this.#printedAt === this.#scale) return;
    this.#timer = setTimeout(() => this.#printGround(), SETTLE_MILLISECONDS);
  }

  /** The terrain is slow to draw. It slides as one picture, and is redrawn only after a zoom. */
  #slideGround() {
    const [bounds, view, scale] = [this.#bounds, this.view, this.#scale];
    const [left, top] = [(bounds.x - view.x) * scale, (bounds.y - view.y) * scale].map(Math.round);
    const stretch = scale / this.#printedAt;
    byId("ground").style.transform = `translate(${left}px, ${top}px) scale(${stretch})`;
  }

  #printGround() {
    const [{ width, height }, scale, ground] = [this.#bounds, this.#scale, byId("ground")];
    Object.assign(ground.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    ground.classList.toggle("far", scale < NUMBERS_FROM);
    this.#printedAt = scale;
    this.#slideGround();
  }
}

const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

/** A centre that leaves no more than a margin of bare table beyond the map's edge. */
function keptOn(centre, start, length, seen) {
  const slack = Math.max((length - seen) / 2 + seen * 0.08, 0);
  return Math.min(Math.max(centre, start + length / 2 - slack), start + length / 2 + slack);
}
