// What the game tells a player: a refusal, a preview, or that it is time to look away.

import { html } from "../../page/assets/dom.js";
import { sideName } from "../../page/assets/panels.js";
import { oddsTable, ruleTag, stepsTable } from "../../page/assets/working.js";

const sentence = (clause) => clause.charAt(0).toUpperCase() + clause.slice(1);

export function refusalNote(about, { reason, rule, steps }) {
  const cited = rule && [
    " Rule ",
    ruleTag(about, rule),
    about.topics[rule] && `: ${about.topics[rule]}`,
  ];
  return html(
    "div",
    { class: "refusal", role: "alert" },
    `${sentence(reason).replace(/\.$/, "")}.`,
    html("small", {}, cited),
    steps?.length > 0 &&
      html("details", {}, html("summary", {}, "Working"), stepsTable(about, steps)),
  );
}

export function previewNote(about, { text, refusal, sight, odds, steps }) {
  const seen = sight && [
    `Range ${sight.range}. ${sentence(sight.reason)} `,
    ruleTag(about, sight.rule),
  ];
  return [
    (odds || refusal) && html("code", {}, text),
    refusal && refusalNote(about, refusal),
    sight && html("p", { class: sight.clear ? "sight" : "sight blocked" }, seen),
    odds?.outcomes.length > 1 && oddsTable(odds),
    odds?.outcomes.length === 1 && html("p", {}, `Certain: ${odds.outcomes[0][0]}`),
    steps?.length > 0 && stepsTable(about, steps),
  ];
}

/** It stays until `lift` has put the next player's view behind it. */
export function curtainFor(about, side, lift) {
  const name = sideName(about, side);
  const onclick = () => lift().then(() => curtain.close());
  const curtain = html(
    "dialog",
    { id: "curtain", onclose: () => curtain.remove() },
    html("h2", {}, `For ${name} eyes only`),
    html("button", { onclick }, `I play ${name}: show the board`),
  );
  return curtain;
}
