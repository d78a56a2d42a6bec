// What is not on the map: the turn, the tracks, the boxes and cups, and one piece's particulars.

import { miniature, nameOf } from "./board.js";
import { byId, draw, fill, html, spoken, svg } from "./dom.js";

const KEYS = [
  ["← →", "Step. With Shift, one event"],
  ["Space", "Play or pause"],
  ["Home End", "The start, the end"],
  ["T C D", "Next turn, combat, dispute. With Shift, the one before"],
  ["+ − 0", "Zoom in, out, to the whole map"],
  ["/", "Search"],
  ["Esc", "Put down the piece"],
];

export const sideName = (about, side) => about.sides[side]?.name ?? side;

export const scoreOf = (side) => `vp_${side.replaceAll("-", "_")}`;

/** A side's name after a sign that has its colour and the shape of its counters. */
export function sideTag(about, side, ...rest) {
  const { colour = "#a08a55", dark } = about.sides[side] ?? {};
  const sign = html("i", { class: dark && "dark", style: `background: ${colour}` });
  return html("span", { class: "side" }, sign, sideName(about, side), rest);
}

export function showStanding(about, reel) {
  const track = (name) => about.traits[name]?.on === "game" && reel.get(name);
  const [ended, turn, phase] = [reel.get("#ended"), track("turn"), track("phase")];
  const score = (side) =>
    scoreOf(side) in about.traits && html("b", {}, `${reel.get(scoreOf(side))} VP`);
  const verdict = ended && (ended[0] ? `Winner: ${sideName(about, ended[0])}` : "A draw");
  fill(
    byId("standing"),
    about.side && html("span", { class: "chip" }, `As ${sideName(about, about.side)} sees it`),
    Object.keys(about.sides)
      .slice(0, 4)
      .map((side) => sideTag(about, side, score(side))),
    turn && html("span", { class: "chip turn" }, `Turn ${turn}`),
    ended && html("span", { class: "chip verdict", title: ended[1] }, verdict),
    !ended && phase && html("span", { class: "chip phase" }, `${spoken(phase)} phase`),
  );
}

export function tracksOf(about, reel) {
  const tracks = factsOf(about, reel, "game", "");
  return tracks && [html("h2", {}, "Tracks"), tracks];
}

export function formationsOf(about, reel) {
  const subjects = new Set(traitsOn(about, "formation").flatMap((name) => reel.having(name)));
  const formation = (subject) => {
    const facts = factsOf(about, reel, "formation", subject);
    return facts && [html("h3", {}, subject.replace(":", ": ")), facts];
  };
  return [...subjects].sort().map(formation);
}

export function boxesOf(reel, select) {
  const boxes = new Map();
  for (const id of reel.having("#piece").sort()) {
    const place = reel.get("#place", id);
    if (!reel.get("#spot", id)) boxes.set(place, [...(boxes.get(place) ?? []), id]);
  }
  const counter = (id, place) =>
    html(
      "button",
      { "data-piece": id, "data-place": place, title: nameOf(reel, id), onclick: () => select(id) },
      miniature(reel, id),
    );
  const bySide = (a, b) => reel.get("#piece", a)[0].localeCompare(reel.get("#piece", b)[0]);
  const cupsFirst = (a, b) => b.includes("cup") - a.includes("cup");
  return [...boxes.keys()]
    .sort()
    .sort(cupsFirst)
    .map((place) => [
      html("h2", {}, spoken(place), html("small", {}, `${boxes.get(place).length}`)),
      html(
        "div",
        { class: "box" },
        boxes
          .get(place)
          .sort(bySide)
          .map((id) => counter(id, place)),
      ),
    ]);
}

export function showCard(about, reel, id, close) {
  const card = byId("card");
  card.hidden = !id;
  if (!id) return fill(card);
  const side = reel.get("#piece", id)?.[0];
  const where = side ? sideTag(about, side, ` · ${reel.get("#place", id)}`) : "Not yet in the game";
  fill(
    card,
    miniature(reel, id),
    html("div", {}, html("h2", {}, nameOf(reel, id)), where),
    html("button", { "aria-label": "Put down the piece", onclick: close }, "×"),
    side && factsOf(about, reel, "piece", id),
  );
}

/** A hex's terrain and whatever is on it, in a line. */
export function describeHex(about, reel, hex) {
  const marked = traitsOn(about, "hex").filter((name) => reel.get(name, hex));
  const traits = marked.map((name) => `${spoken(name)}: ${worded(about, reel.get(name, hex))}`);
  return [html("b", {}, hex), [about.hexes[hex][2], ...traits].join(" · ")];
}

export function showKey(about) {
  const sample = ([name, drawing]) =>
    html("li", {}, draw(svg("svg", { viewBox: "-24 -18 48 36" }), drawing), name);
  const keys = ([names, what]) => [
    html(
      "dt",
      {},
      names.split(" ").map((it) => html("kbd", {}, it)),
    ),
    html("dd", {}, what),
  ];
  fill(
    byId("key"),
    about.key.length > 0 && [html("h2", {}, "The map"), html("ul", {}, about.key.map(sample))],
    html("h2", {}, "Keys"),
    html("dl", { class: "keys" }, KEYS.map(keys)),
    html("p", { class: "aside" }, about.smallPrint),
  );
}

const traitsOn = (about, on) =>
  Object.keys(about.traits).filter((name) => {
    const spec = about.traits[name];
    return spec.on === on && spec.role !== "bookkeeping";
  });

function factsOf(about, reel, on, subject) {
  const isSaid = (name) => reel.get(name, subject) || about.traits[name].default;
  const fact = (name) =>
    html(
      "div",
      { class: about.traits[name].role, "data-trait": name },
      html("dt", {}, spoken(name)),
      html("dd", {}, worded(about, reel.get(name, subject))),
    );
  const facts = traitsOn(about, on).filter(isSaid).map(fact);
  return facts.length > 0 && html("dl", { class: `facts of-${on}` }, facts);
}

/** A trait's value for a person. A list of records is stored as JSON. */
function worded(about, value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (!/^\[\{.*\}\]$/s.test(value)) return sideName(about, `${value ?? "none"}`);
  const field = ([name, it]) =>
    `${spoken(name)} ${typeof it === "object" ? [it].flat().join(" ") : it}`;
  const filled = (record) => Object.entries(record).filter(([, it]) => it && it.length !== 0);
  try {
    return JSON.parse(value)
      .map((record) => filled(record).map(field).join(", "))
      .join("; ");
  } catch {
    return value;
  }
}
