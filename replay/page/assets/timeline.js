// Moving through the game: the scrubber, its buttons and their keys.

import { byId, fill, html, isTyping, lastUpTo } from "./dom.js";

const BEAT_MILLISECONDS = 900;
const MOST_TURN_LABELS = 12;
const TICK_SLOTS = 400;
/** What can be jumped to, by the key that does it. With Shift, it goes back. */
const JUMPS = { t: "turn", c: "combat", d: "dispute" };

export class Timeline {
  #seek;
  #reel;
  /** For each way of stepping, the events at which it stops. */
  #stops = {};
  #timer = null;

  constructor(seek) {
    this.#seek = seek;
    const commands = {
      start: () => this.#go(0),
      back: () => this.#step("beat", -1),
      play: () => this.#play(!this.#timer),
      on: () => this.#step("beat", 1),
      end: () => this.#go(this.#reel.last),
    };
    for (const [name, command] of Object.entries(commands)) byId(`go-${name}`).onclick = command;
    byId("scrub").oninput = (event) => this.#go(event.target.valueAsNumber);
    byId("speed").onchange = (event) => event.target.blur();
    addEventListener("keydown", (event) => this.#key(event, commands));
  }

  load(reel) {
    this.#reel = reel;
    const ends = (test) =>
      reel.told.filter((seq) => test(reel.rows[seq])).map((it) => reel.beat(it)[1]);
    const isPrelude = (row) => row.type === "DiceRolled" || row.type === "Decided";
    const changes = (seq) => reel.rows.slice(seq, reel.beat(seq)[1] + 1).some((it) => it.marks);
    const turns = reel.history("turn").filter(([seq]) => seq > 0 && !reel.rows[seq].undone);
    const isRuled = reel.rows.some((row) => row.heading);
    const beats = reel.told.filter((seq) => !isRuled || !isPrelude(reel.rows[seq]) || changes(seq));
    this.#stops = {
      beat: [0, ...beats.map((seq) => reel.beat(seq)[1]), reel.last],
      turn: turns.length ? [reel.beat(0)[1], ...turns.map(([seq]) => reel.beat(seq)[1])] : [],
      combat: ends((row) => row.combat),
      dispute: ends((row) => row.dispute),
    };
    byId("scrub").max = reel.last;
    fill(byId("ticks"), this.#ticks("combat"), this.#ticks("dispute"), this.#turnTicks(turns));
    fill(
      byId("jumps"),
      Object.entries(JUMPS).map(([key, kind]) => this.#jumper(key, kind)),
    );
  }

  show() {
    const { at, last } = this.#reel;
    byId("scrub").value = at;
    byId("scrub").style.setProperty("--done", this.#share(at));
    fill(byId("link"), `${at}`, html("small", {}, ` / ${last}`)).href = `#${at}`;
  }

  #share(seq) {
    return `${(100 * seq) / (this.#reel.last || 1)}%`;
  }

  #ticks(kind) {
    const slots = this.#stops[kind].map((seq) => Math.round((TICK_SLOTS * seq) / this.#reel.last));
    const tick = (slot) => html("i", { class: kind, style: `left: ${(100 * slot) / TICK_SLOTS}%` });
    return [...new Set(slots)].map(tick);
  }

  #turnTicks(turns) {
    const every = Math.ceil(turns.length / MOST_TURN_LABELS);
    return turns.map(([seq, turn], index) =>
      html("b", { style: `left: ${this.#share(seq)}` }, index % every === 0 && `${turn ?? 1}`),
    );
  }

  #jumper(key, kind) {
    const button = (way, sign, title) => {
      const onclick = () => this.#step(kind, way);
      return html("button", { title, "aria-label": title, onclick }, sign);
    };
    const letter = key.toUpperCase();
    const back = button(-1, "‹", `Previous ${kind} (Shift+${letter})`);
    const on = button(1, "›", `Next ${kind} (${letter})`);
    return this.#stops[kind].length > 0 && html("span", { class: "jump" }, back, kind, on);
  }

  #next(kind, way) {
    const [stops, at] = [this.#stops[kind], this.#reel.at];
    return way > 0 ? stops[lastUpTo(stops, at) + 1] : stops[lastUpTo(stops, at - 1)];
  }

  #step(kind, way) {
    this.#go(this.#next(kind, way) ?? this.#reel.at);
  }

  #go(seq) {
    this.#play(false);
    this.#seek(seq);
  }

  #play(playing) {
    clearTimeout(this.#timer);
    this.#timer = null;
    byId("go-play").setAttribute("aria-pressed", playing);
    if (!playing) return;
    if (this.#reel.at === this.#reel.last && byId("speed").value > 0) this.#seek(0);
    const tick = () => {
      const speed = Number(byId("speed").value);
      const seq = this.#next("beat", speed);
      if (seq === undefined) return this.#play(false);
      this.#seek(seq);
      this.#timer = setTimeout(tick, BEAT_MILLISECONDS / Math.abs(speed));
    };
    tick();
  }

  #key(event, commands) {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey || !this.#reel) return;
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const jump = JUMPS[event.key.toLowerCase()];
    const isPressing =
      event.key === " " && event.target.matches("button, summary, [type=checkbox]");
    const command = { Home: commands.start, End: commands.end, " ": commands.play }[event.key];
    if (way && event.shiftKey) this.#go(this.#reel.at + way);
    else if (way) this.#step("beat", way);
    else if (jump) this.#step(jump, event.shiftKey ? -1 : 1);
    else if (command && !isPressing) command();
    else return;
    event.preventDefault();
  }
}
