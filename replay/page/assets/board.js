// What lies on the map: counters in their stacks, markers, and the marks of the current beat.

import { byId, draw, fill, svg } from "./dom.js";

const FAN_PITCH = 52;
const FAN_ROW = 6;
const HEX_RADIUS = 36;
const MOST_OF_VIEW = 0.7;
const OVERLAYS = { "#tint": "tints", "#tokens": "tokens" };
const FIGURE = new Set(["#piece", "#place", "#spot", "#face", "#badges"]);

export const faceOf = (reel, id) => reel.drawing("#face", id) + reel.drawing("#badges", id);

export const nameOf = (reel, id) => reel.get("#piece", id)?.[1] || id;

/** A counter to put in a panel. */
export const miniature = (reel, id, attributes = {}) =>
  draw(
    svg("svg", { class: "miniature", viewBox: "-24 -24 52 49", ...attributes }),
    faceOf(reel, id),
  );

export class Board {
  /** The stack that is fanned out, by its spot. */
  fanned = null;

  #about;
  #reel;
  #camera;
  #counters = new Map();
  #stacks = new Map();
  #overlays = new Map();
  #lit = new Map();

  constructor(about, camera) {
    [this.#about, this.#camera] = [about, camera];
  }

  load(reel) {
    [this.#reel, this.fanned] = [reel, null];
    for (const it of [this.#counters, this.#stacks, this.#overlays]) it.clear();
    for (const id of ["tints", "pieces", "tokens", "marks", "fan"]) fill(byId(id));
  }

  /** Redraw what these cells show. */
  update(cells, { glide }) {
    byId("pieces").classList.toggle("glide", glide);
    const [pieces, spots] = [new Set(), new Set()];
    for (const { trait, subject } of cells) {
      if (FIGURE.has(trait)) pieces.add(subject);
      else if (Object.hasOwn(OVERLAYS, trait)) this.#overlay(trait, subject);
    }
    for (const id of pieces) this.#counter(id).forEach((spot) => spot && spots.add(spot));
    if (spots.has(this.fanned)) this.fan(null);
    for (const spot of spots) this.#arrange(spot);
  }

  /** Draw the marks of these events, and return the box to look at, if any. */
  mark(first, last) {
    const { rows, drawings } = this.#reel;
    const numbers = new Set(rows.slice(first, last + 1).map((row) => row.marks ?? 0));
    const drawn = [...numbers].map((number) => drawings[number]).join("");
    draw(byId("marks"), drawn);
    if (!drawn) return null;
    // Fire from afar may fill the screen. Its target is what matters, and has the last ring.
    const [box, { width, height }] = [byId("marks").getBBox(), this.#camera.view];
    const ring = [...byId("marks").querySelectorAll("g[transform]")].at(-1);
    if (!ring || Math.max(box.width / width, box.height / height) < MOST_OF_VIEW) return box;
    const { e: x, f: y } = ring.transform.baseVal[0].matrix;
    return boxRound([[x, y]], HEX_RADIUS);
  }

  /** Give a class to just these pieces. */
  light(name, ids) {
    this.#lit.set(name, new Set(ids));
    for (const [id, { element }] of this.#counters) {
      element.classList.toggle(name, this.#lit.get(name).has(id));
    }
  }

  stackOf(id) {
    return [...(this.#stacks.get(this.#counters.get(id)?.spot) ?? [])];
  }

  spotOf(id) {
    return this.#counters.get(id)?.spot ?? null;
  }

  /** The box round some pieces, or round all that are on the map. */
  extent(ids = this.#counters.keys()) {
    const spots = [...ids].map((id) => this.#reel.get("#spot", id)).filter(Boolean);
    return boxRound(spots, HEX_RADIUS * 2);
  }

  /** The box of this size that has the most counters in it, of those centred on a stack. */
  thickest({ width, height }) {
    const spots = [...this.#counters.keys()].map((id) => this.#reel.get("#spot", id));
    const near = ([x, y]) =>
      spots.filter(
        (it) => Math.abs(it[0] - x) < width * 0.45 && Math.abs(it[1] - y) < height * 0.45,
      );
    const crowd = spots.map(near).reduce((most, it) => (it.length > most.length ? it : most));
    return boxRound(crowd, HEX_RADIUS);
  }

  hexAt({ x, y }) {
    let [nearest, least] = [null, HEX_RADIUS];
    for (const [id, [across, down]] of Object.entries(this.#about.hexes)) {
      const distance = Math.hypot(across - x, down - y);
      if (distance < least) [nearest, least] = [id, distance];
    }
    return nearest;
  }

  /** Lay out the stack at a spot side by side, and gather up any other. */
  fan(spot) {
    const before = this.fanned;
    this.fanned = spot;
    if (before) this.#arrange(before);
    fill(byId("fan"));
    if (spot) this.#spread(spot);
  }

  #overlay(trait, subject) {
    const key = `${trait} ${subject}`;
    if (!this.#overlays.has(key)) {
      this.#overlays.set(key, byId(OVERLAYS[trait]).appendChild(svg("g", {})));
    }
    draw(this.#overlays.get(key), this.#reel.drawing(trait, subject));
  }

  /** Bring one counter up to date, and return the spots where it was and is. */
  #counter(id) {
    const reel = this.#reel;
    const spot = (reel.get("#piece", id) && reel.get("#spot", id)?.slice(0, 2).join()) ?? null;
    const counter = this.#counters.get(id) ?? { element: svg("g", { "data-piece": id }) };
    const { element, spot: before } = counter;
    this.#stacks.get(before)?.delete(id);
    if (!spot) {
      element.remove();
      this.#counters.delete(id);
      return [before];
    }
    const face = faceOf(reel, id);
    if (face !== counter.face) {
      draw(element, `<rect class="halo" x="-24" y="-24" width="48" height="48" rx="6"/>${face}`);
      element.append(svg("title", {}, nameOf(reel, id)));
    }
    element.dataset.place = reel.get("#place", id);
    for (const [name, ids] of this.#lit) element.classList.toggle(name, ids.has(id));
    this.#counters.set(id, { element, spot, face });
    this.#stacks.set(spot, (this.#stacks.get(spot) ?? new Set()).add(id));
    return [before, spot];
  }

  /** From the bottom up. */
  #sorted(spot) {
    const level = (id) => this.#reel.get("#spot", id)[2];
    const ids = [...(this.#stacks.get(spot) ?? [])].sort().sort((a, b) => level(a) - level(b));
    return ids.map((id) => this.#counters.get(id).element);
  }

  #arrange(spot) {
    const [stack, [x, y], layer] = [
      this.#sorted(spot),
      spot.split(",").map(Number),
      byId("pieces"),
    ];
    const step = Math.min(this.#about.stack.step, this.#about.stack.spread / stack.length);
    stack.forEach((element, height) => {
      const shift = step * ((stack.length - 1) / 2 - height);
      if (stack.length > 1 || element.parentNode !== layer) layer.append(element);
      element.style.transform = `translate(${x + shift}px, ${y + shift}px)`;
    });
  }

  /** On a tray over its hex, large enough to read however far off the map is. */
  #spread(spot) {
    const [stack, [x, y]] = [this.#sorted(spot).reverse(), spot.split(",").map(Number)];
    const columns = Math.min(stack.length, Math.max(FAN_ROW, Math.ceil(Math.sqrt(stack.length))));
    const [width, height] = [columns, Math.ceil(stack.length / columns)].map(
      (it) => it * FAN_PITCH + 8,
    );
    const { view, scale } = this.#camera;
    const size = Math.max(1, 1 / scale);
    const left = Math.max(
      view.x,
      Math.min(x - (width * size) / 2, view.x + view.width - width * size),
    );
    const top = Math.max(
      view.y,
      Math.min(y - (height * size) / 2, view.y + view.height - height * size),
    );
    const tray = svg("rect", { class: "tray", width, height, rx: 8 });
    fill(
      byId("fan"),
      svg("g", { transform: `translate(${left} ${top}) scale(${size})` }, tray, stack),
    );
    stack.forEach((element, index) => {
      const [column, row] = [index % columns, Math.floor(index / columns)];
      element.style.transform = `translate(${column * FAN_PITCH + 29}px, ${row * FAN_PITCH + 30}px)`;
    });
  }
}

export function boxRound(spots, margin) {
  if (!spots.length) return null;
  const [xs, ys] = [spots.map((it) => it[0]), spots.map((it) => it[1])];
  const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
}
