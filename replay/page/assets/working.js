// How a ruling came about: its dice, its odds, and each step with its rule.

import { html, svg } from "./dom.js";

/** Where the pips of each face are, on a grid of three by three. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const MOST_OUTCOMES = 12;
const LONGEST_FRACTION = 11;

export function dieFace(value, faces) {
  const pip = (at) =>
    svg("circle", { cx: 6 + 6 * (at % 3), cy: 6 + 6 * Math.floor(at / 3), r: 2.1 });
  const marks = faces === 6 && PIPS[value]?.map(pip);
  return svg(
    "svg",
    { class: "die", viewBox: "0 0 24 24", role: "img", "aria-label": value },
    svg("rect", { width: 24, height: 24, rx: 5 }),
    marks || svg("text", { x: 12, y: 17 }, `${value}`),
  );
}

export const diceOf = (row) => row.dice?.map((value) => dieFace(value, row.faces));

export const ruleTag = (about, rule) =>
  rule && html("span", { class: "rule", title: about.topics[rule] }, rule);

export function stepsTable(about, steps) {
  const line = ([rule, what, value]) =>
    html(
      "tr",
      {},
      html("td", {}, ruleTag(about, rule)),
      html("td", {}, what),
      html("td", {}, value),
    );
  return steps?.length > 0 && html("table", { class: "steps" }, steps.map(line));
}

/** A bar for each of the likelier outcomes, and for the one that came. */
export function oddsTable({ outcomes, assumptions }, result) {
  const listed = outcomes.filter(([name], rank) => rank < MOST_OUTCOMES || name === result);
  const rest = outcomes.filter((it) => !listed.includes(it));
  const others = [`${rest.length} others`, "", rest.reduce((sum, it) => sum + it[2], 0)];
  const line = ([name, fraction, chance]) =>
    html(
      "tr",
      { class: name === result && "came" },
      html("th", {}, name),
      html("td", { class: "bar" }, html("i", { style: `width: ${100 * chance}%` })),
      html("td", { title: fraction }, fraction.length <= LONGEST_FRACTION && fraction),
      html("td", {}, `${(100 * chance).toFixed(1)}%`),
    );
  return [
    html("table", { class: "odds" }, listed.map(line), rest.length > 0 && line(others)),
    assumptions.map((it) =>
      html("p", { class: "aside" }, `Assuming that ${it.replaceAll("`", '"')}`),
    ),
  ];
}

export function workingOf(about, reel, seq) {
  const row = reel.rows[seq];
  const reading = (id) =>
    html("details", { class: "aside" }, html("summary", {}, `Reading: ${id}`), about.readings[id]);
  const standIns =
    row.standIns && `Stand-in data, not the published game's: ${row.standIns.join(", ")}.`;
  const dice = row.steps && rollsBefore(reel, seq).map(diceOf);
  const parts = [
    row.about && html("a", { href: `#${row.about}` }, `See event ${row.about}`),
    dice?.length > 0 && html("div", { class: "throw" }, dice, html("b", {}, row.outcome)),
    row.odds && html("h3", {}, `Odds beforehand, by rules revision ${row.odds.revision}`),
    row.odds && oddsTable(row.odds, row.outcome),
    row.odds?.asAssumed === false &&
      html(
        "p",
        { class: "aside" },
        "A player then chose otherwise, which may have changed these odds.",
      ),
    !row.heading && stepsTable(about, row.steps),
    row.readings?.map(reading),
    standIns && html("p", { class: "aside" }, standIns),
  ];
  return parts.some(Boolean) ? html("div", { class: "working" }, parts) : null;
}

/** The rolls since the ruling before this one. */
function rollsBefore(reel, seq) {
  let first = seq;
  while (first > 0 && !["Ruling", "Rewound"].includes(reel.rows[first - 1].type)) first--;
  return reel.rows.slice(first, seq).filter((row) => row.dice);
}
