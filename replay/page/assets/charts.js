// Losses, victory points and luck, event by event.

import { byId, fill, html, lastUpTo, svg } from "./dom.js";
import { scoreOf, sideTag } from "./panels.js";

const PLOT = { left: 30, top: 8, width: 322, height: 96 };
const CHARTS = [
  ["Losses", "Counters eliminated", (side) => ["#losses", side]],
  ["Victory points", "", (side) => [scoreOf(side), ""]],
  [
    "Luck of the dice",
    "Pips above or below the average, summed. Whether high is good depends on the table",
    (side) => ["#luck", side],
  ],
];

export class Charts {
  #about;
  #seek;
  #reel;
  #cursors = [];

  constructor(about, seek) {
    [this.#about, this.#seek] = [about, seek];
  }

  load(reel) {
    [this.#reel, this.#cursors] = [reel, null];
  }

  show() {
    if (!this.#cursors) {
      this.#cursors = [];
      const charts = CHARTS.map((chart) => this.#chart(...chart)).filter(Boolean);
      fill(
        byId("charts"),
        charts.length ? charts : html("p", { class: "aside" }, "Nothing to chart yet."),
      );
    }
    for (const cursor of this.#cursors) cursor(this.#reel.at);
  }

  #x(seq) {
    return (PLOT.left + (PLOT.width * seq) / (this.#reel.last || 1)).toFixed(1);
  }

  #chart(title, note, cellOf) {
    const [about, reel] = [this.#about, this.#reel];
    const series = Object.keys(about.sides).map((side) => {
      const points = [
        [0, 0],
        ...reel.history(...cellOf(side)).map(([seq, it]) => [seq, Number(it) || 0]),
      ];
      return { side, points, seqs: points.map((it) => it[0]), value: html("b", {}) };
    });
    if (series.every((it) => it.points.length === 1)) return null;
    const values = series.flatMap((it) => it.points.map((point) => point[1]));
    const low = Math.floor(values.reduce((a, b) => Math.min(a, b)));
    const high = Math.ceil(values.reduce((a, b) => Math.max(a, b), 1));
    const y = (value) => (PLOT.top + (PLOT.height * (high - value)) / (high - low)).toFixed(1);
    const line = ({ side, points }) => {
      const { colour, dark } = about.sides[side];
      const steps = points.map(([seq, value]) => `H${this.#x(seq)}V${y(value)}`).join("");
      const d = `M${PLOT.left} ${y(0)}${steps}H${this.#x(reel.last)}`;
      return svg("path", { class: dark ? "series" : "series light", d, stroke: colour });
    };
    const cursor = svg("path", { class: "cursor" });
    this.#cursors.push((at) => {
      cursor.setAttribute("d", `M${this.#x(at)} ${PLOT.top}v${PLOT.height}`);
      for (const { points, seqs, value } of series) fill(value, `${points[lastUpTo(seqs, at)][1]}`);
    });
    const plot = svg(
      "svg",
      {
        viewBox: "0 0 360 122",
        role: "img",
        "aria-label": title,
        onclick: (it) => this.#click(it),
      },
      this.#axes(
        [low, 0, high].filter((it) => Math.abs(it) > (high - low) / 9 || it === 0),
        y,
      ),
      series.map(line),
      cursor,
    );
    const legend = series.map(({ side, value }) => sideTag(about, side, value));
    return html(
      "figure",
      {},
      html("h2", {}, title),
      legend,
      plot,
      html("p", { class: "aside" }, note),
    );
  }

  #axes(levels, y) {
    const turns = this.#reel.history("turn").filter(([seq]) => seq > 0);
    const every = Math.ceil(turns.length / 10);
    const level = (value) => [
      svg("path", { class: "axis", d: `M${PLOT.left} ${y(value)}h${PLOT.width}` }),
      svg("text", { x: PLOT.left - 5, y: y(value), dy: 3, "text-anchor": "end" }, `${value}`),
    ];
    const turn = ([seq, number]) => [
      svg("path", { class: "axis", d: `M${this.#x(seq)} ${PLOT.top}v${PLOT.height}` }),
      svg("text", { x: this.#x(seq), y: 118, "text-anchor": "middle" }, `T${number ?? 1}`),
    ];
    return [
      [...new Set(levels)].map(level),
      turns.filter((_, index) => index % every === 0).map(turn),
    ];
  }

  #click({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const share = (((clientX - left) * 360) / width - PLOT.left) / PLOT.width;
    this.#seek(Math.round(share * this.#reel.last));
  }
}
