// The page's parts, kept in step with one event of one reel.

import { Board } from "./board.js";
import { Camera } from "./camera.js";
import { Charts } from "./charts.js";
import { byId, fill, html, isTyping } from "./dom.js";
import {
  boxesOf,
  describeHex,
  formationsOf,
  showCard,
  showKey,
  showStanding,
  tracksOf,
} from "./panels.js";
import { Reel } from "./reel.js";
import { Story } from "./story.js";
import { Timeline } from "./timeline.js";

/** Counters slide to their places over a step this short, and jump over a longer one. */
const GLIDE_EVENTS = 80;
const READABLE_SCALE = 0.7;

export class Viewer {
  reel;
  /** Play sets these. `onClick` returns whether it took the click. */
  onClick = () => false;
  onPoint = () => {};
  onSeek = () => {};

  #parts;
  #piece = null;
  #pointed = null;
  #tracks = html("div", {});
  #boxes = html("div", {});
  #formations = html("div", {});

  constructor(about) {
    const seek = (seq) => this.seek(seq);
    this.about = about;
    this.camera = new Camera(about.bounds);
    this.board = new Board(about, this.camera);
    this.#parts = {
      timeline: new Timeline(seek),
      story: new Story(about, seek),
      charts: new Charts(about, seek),
    };
    fill(byId("tracks"), this.#tracks, this.#boxes, this.#formations);
    showKey(about);
    for (const tab of byId("tabs").children) {
      tab.onclick = () => this.#open(tab.getAttribute("aria-controls"));
    }
    byId("board").onclick = (event) => this.camera.dragged || this.#click(event);
    byId("board").onpointermove = (event) => this.#point(event);
    byId("board").onpointerleave = () => this.#point(null);
    byId("fan").onpointerleave = (event) => event.pointerType === "mouse" && this.board.fan(null);
    addEventListener("keydown", (event) => this.#key(event));
    addEventListener("hashchange", () => this.followLink());
  }

  /** Take more rows, and go to the last. With `afresh`, they replace all that went before. */
  load(rows, { afresh }) {
    if (afresh) {
      this.reel = new Reel(this.about.traits);
      this.board.load(this.reel);
    }
    this.reel.append(rows);
    for (const part of Object.values(this.#parts)) part.load(this.reel);
    this.seek(this.reel.last, { follow: false });
  }

  /** Show the board just after an event. With `follow`, pan to whatever happened there. */
  seek(wanted, { follow = true } = {}) {
    const { about, reel, board } = this;
    const seq = Math.min(Math.max(wanted, 0), reel.last);
    const glide = Math.abs(seq - reel.at) < GLIDE_EVENTS;
    const cells = reel.seek(seq);
    board.update(cells, { glide });
    const isBoxed = ({ trait, subject }) =>
      trait === "#spot" ? this.#wasBoxed(subject) : trait[0] === "#" && !board.spotOf(subject);
    const pieces = cells.filter(({ subject }) => reel.history("#piece", subject).length);
    if (pieces.some(isBoxed))
      fill(
        this.#boxes,
        boxesOf(reel, (id) => this.#choose(id)),
      );
    fill(this.#tracks, tracksOf(about, reel));
    fill(this.#formations, formationsOf(about, reel));
    showStanding(about, reel);
    showCard(about, reel, this.#piece, () => this.select(null));
    this.#parts.timeline.show();
    this.#showPanel();
    const moved = cells.filter((it) => glide && it.trait === "#spot").map((it) => it.subject);
    const box = board.mark(...reel.beat(seq)) ?? board.extent(moved);
    if (box && follow) this.camera.reveal(box);
    document.body.dataset.at = seq;
    this.onSeek();
  }

  /** Go to the event that the address names, if it names one. */
  followLink() {
    const [, seq] = /^#(\d+)$/.exec(location.hash) ?? [];
    if (seq) this.seek(Number(seq));
  }

  /** Look at the counters, as closely as lets them be read. */
  frame() {
    const [x, y, width, height] = this.about.bounds;
    this.camera.frame({ x, y, width, height });
    const extent = this.board.extent();
    if (this.camera.scale >= READABLE_SCALE || !extent) return;
    this.camera.frame(extent);
    if (this.camera.scale >= READABLE_SCALE || !this.about.outline) return;
    this.camera.frame(extent, READABLE_SCALE);
    this.camera.frame(this.board.thickest(this.camera.view), READABLE_SCALE);
  }

  /** Show a piece's particulars and its history. */
  select(id) {
    if (id === this.#piece) return;
    this.#piece = id;
    this.board.light("selected", id ? [id] : []);
    showCard(this.about, this.reel, id, () => this.select(null));
    if (id) this.#open("story");
    this.#parts.story.follow(id);
  }

  /** Whether a piece that has changed its spot has gone into a box or come out of one. */
  #wasBoxed(id) {
    return !this.board.spotOf(id) || this.#boxes.querySelector(`[data-piece="${CSS.escape(id)}"]`);
  }

  #choose(id) {
    if (!this.onClick({ piece: id, stack: [id] })) this.select(id);
  }

  #open(name) {
    for (const tab of byId("tabs").children) {
      const panel = byId(tab.getAttribute("aria-controls"));
      panel.hidden = panel.id !== name;
      tab.setAttribute("aria-selected", !panel.hidden);
    }
    if (this.reel) this.#showPanel();
  }

  #showPanel() {
    for (const name of ["story", "charts"]) if (!byId(name).hidden) this.#parts[name].show();
  }

  /** The piece under the pointer, the pieces that it may stand for, and the hex. */
  #target(event) {
    const { board, reel } = this;
    const piece = event.target.closest("[data-piece]")?.dataset.piece;
    const isFanned = Boolean(event.target.closest("#fan"));
    const place = piece && reel.get("#place", piece);
    const under = isFanned ? null : board.hexAt(this.camera.pointOf(event));
    const hex = piece && Object.hasOwn(this.about.hexes, place) ? place : under;
    const stack = !piece ? [] : isFanned ? [piece] : board.stackOf(piece);
    return { piece, stack, hex, isFanned, shift: event.shiftKey };
  }

  #click(event) {
    const target = this.#target(event);
    if (!target.isFanned || !target.piece) this.board.fan(null);
    if (this.onClick(target)) return;
    if (target.stack.length > 1) this.board.fan(this.board.spotOf(target.piece));
    else this.select(target.piece ?? null);
  }

  #point(event) {
    const target = event ? this.#target(event) : { stack: [] };
    const key = `${target.piece} ${target.hex}`;
    if (key === this.#pointed || !this.reel) return;
    this.#pointed = key;
    fill(byId("pointed"), target.hex && describeHex(this.about, this.reel, target.hex));
    this.onPoint(target);
  }

  #key(event) {
    if (event.key === "Escape" && isTyping(event)) return event.target.blur();
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const button = { "+": "in", "=": "in", "-": "out", 0: "all" }[event.key];
    if (button) byId(`zoom-${button}`).click();
    if (event.key === "Escape") {
      this.board.fan(null);
      this.select(null);
    } else if (event.key === "/") {
      event.preventDefault();
      this.#open("story");
      byId("search").focus();
    }
  }
}
