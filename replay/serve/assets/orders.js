// The panel in which orders are given. Whatever can be picked on the map can be picked here too.

import { miniature, nameOf } from "../../page/assets/board.js";
import { html, spoken } from "../../page/assets/dom.js";
import { sideName, sideTag } from "../../page/assets/panels.js";
import { dieFace, ruleTag } from "../../page/assets/working.js";
import { HEXES } from "./draft.js";
import { refusalNote } from "./notes.js";

/** With more choices than this on the map, they are listed only when asked for. */
const MOST_LISTED = 12;

const action = (label, onclick, attributes = {}) =>
  html("button", { onclick, ...attributes }, label);

export function ordersPanel(play) {
  const { about, state } = play;
  const { asked, awaited } = state;
  if (!play.isLive) {
    return [
      html("p", {}, "You are looking at an earlier position."),
      primary("Back to the game", () => play.resume()),
    ];
  }
  if (awaited) {
    const name = sideName(about, awaited);
    return [
      html("p", {}, `The game waits for ${name}.`),
      primary(`Pass the screen to ${name}`, () => play.conceal()),
      tools(play),
    ];
  }
  if (!asked) {
    const why = state.waiting?.replaceAll("`", "") ?? "The game is over.";
    const refusal = play.refusal && refusalNote(about, play.refusal);
    return [
      html("p", { class: "prompt" }, why),
      state.byMail && postbox(play),
      refusal,
      tools(play),
    ];
  }
  return [
    html(
      "p",
      { class: "prompt" },
      sideTag(about, asked.side),
      asked.prompt,
      " ",
      ruleTag(about, asked.rule),
    ),
    asked.forms &&
      html(
        "div",
        { class: "choices" },
        asked.forms.map((form) => verbButton(play, form)),
      ),
    asked.faces && diceTray(play, asked),
    asked.chits &&
      html(
        "div",
        { class: "box" },
        asked.chits.map((id) => counterButton(play, id, () => play.give(`draw ${id}`))),
      ),
    play.draft && draftPanel(play, play.draft),
    play.refusal && refusalNote(about, play.refusal),
    tools(play),
  ];
}

const primary = (label, onclick, more = {}) =>
  action(label, onclick, { id: "confirm", title: "Enter", ...more });

function verbButton(play, form) {
  return action(form.verb, () => play.begin(form), {
    "data-verb": form.verb,
    "aria-pressed": `${play.draft?.form === form}`,
    class: form.refusal && "barred",
    title: `${form.usage}\n${form.rule} ${play.about.topics[form.rule] ?? ""}`,
  });
}

function counterButton(play, id, onclick) {
  const { reel } = play.viewer;
  return action(miniature(reel, id), onclick, { "data-pick": id, title: nameOf(reel, id) });
}

function draftPanel(play, draft) {
  const { rule } = draft.form;
  const parts = draft.open.filter(
    (it) =>
      it.offers.length ||
      !it.optional ||
      HEXES.includes(it.kind) ||
      Object.keys(it.barred ?? {}).length,
  );
  return html(
    "div",
    { id: "draft" },
    html("code", {}, draft.text, !draft.whole && " …"),
    html("p", { class: "aside" }, ruleTag(play.about, rule), " ", play.about.topics[rule]),
    draft.shortfall && html("p", { class: "aside" }, `Not yet: ${draft.shortfall}`),
    parts.map((part) => html("div", { "data-part": part.name }, partPanel(play, part))),
    html(
      "div",
      { class: "choices" },
      primary("Give the order", () => play.give(draft.text), { disabled: !draft.whole && "" }),
      action("Back", () => play.back(), { title: "Backspace" }),
      action("Cancel", () => play.cancel(), { title: "Esc" }),
    ),
  );
}

function partPanel(play, part) {
  const { kind, offers, optional } = part;
  const name = spoken(part.name);
  const isAnother = part.part === play.draft.lastPart?.part;
  const label = isAnother ? `Another ${name}?` : `${name}${optional ? " (optional)" : ""}`;
  const pick = (...words) => play.pick(words.map((word) => [part.part, word]));
  const isRival = HEXES.includes(kind) && play.draft.hexParts.length > 1;
  const aim = action("Pick on the map", () => play.focus(part), {
    class: "aim",
    "aria-pressed": `${part === play.draft.hexPart}`,
  });
  const isOnMap =
    kind === "piece" ? offers.every((id) => play.viewer.board.spotOf(id)) : HEXES.includes(kind);
  const choices = () =>
    kind === "text" ? textField(part, label, pick) : buttonsFor(play, part, pick);
  return [
    html("h3", {}, label, isRival && aim),
    !offers.length && !optional && html("p", { class: "aside" }, "Nothing legal can follow."),
    isOnMap && offers.length > MOST_LISTED
      ? folded(`Click one of the ${offers.length} on the map`, choices)
      : choices(),
  ];
}

function folded(summary, contents) {
  const details = html("details", {}, html("summary", {}, summary));
  details.addEventListener("click", () => details.append(contents()), { once: true });
  return details;
}

function buttonsFor(play, { kind, offers, many, barred = {} }, pick) {
  if (kind === "piece") {
    const counters = offers.map((id) => counterButton(play, id, () => pick(id)));
    const isStack = many && offers.length > 1 && offers.length <= MOST_LISTED;
    return html(
      "div",
      { class: "box" },
      counters,
      isStack && action("All", () => pick(...offers), { class: "all" }),
    );
  }
  const allowed = (word) => action(word, () => pick(word), { "data-pick": word });
  const refused = ([word, why]) => action(word, () => pick(word), { class: "barred", title: why });
  return html(
    "div",
    { class: "choices" },
    offers.map(allowed),
    Object.entries(barred).map(refused),
  );
}

/** Left empty, it gives the example that the game offers. */
function textField({ offers: [example] }, label, pick) {
  const field = html("input", { placeholder: example, "aria-label": label });
  const add = () => pick(field.value ? `"${field.value.replaceAll('"', "'")}"` : example);
  field.onkeydown = (event) => event.key === "Enter" && add();
  return html("div", { class: "choices" }, field, action("Add", add, { "data-pick": example }));
}

/** A row of faces for each die. The roll is given when each row has one pressed. */
function diceTray(play, { dice, faces }) {
  const values = Array(dice).fill(null);
  const press = (die, value, { currentTarget }) => {
    values[die] = value;
    for (const it of currentTarget.parentNode.children)
      it.setAttribute("aria-pressed", it === currentTarget);
    if (!values.includes(null)) play.give(`roll ${values.join(" ")}`);
  };
  const face = (die, value) =>
    action(dieFace(value, faces.length), (event) => press(die, value, event), {
      "data-face": value,
    });
  return values.map((_, die) =>
    html(
      "div",
      { class: "choices faces" },
      faces.map((value) => face(die, value)),
    ),
  );
}

/** By mail: the turn to send, and a place to paste the reply. */
function postbox(play) {
  const { message } = play.state;
  const reply = html("textarea", {
    id: "reply",
    rows: 2,
    placeholder: "Paste your opponent's message",
    "aria-label": "Your opponent's message",
  });
  const save = {
    download: "turn.txt",
    href: `data:text/plain;charset=utf-8,${encodeURIComponent(message)}`,
  };
  const sent = {
    id: "turn",
    rows: 4,
    readonly: "",
    "aria-label": "Your turn",
    onfocus: (it) => it.target.select(),
  };
  return [
    message && html("textarea", sent, message),
    message &&
      html(
        "p",
        { class: "aside" },
        "Copy this into a message, or ",
        html("a", save, "save it"),
        " to attach.",
      ),
    !message && primary("Sign my turn, to send", () => play.send()),
    html(
      "div",
      { class: "choices" },
      reply,
      action("Receive", () => play.receive(reply.value), { id: "receive" }),
    ),
  ];
}

function tools(play) {
  const { undo, asked, hasSight } = play.state;
  const field = html("input", {
    id: "typed",
    placeholder: "Or type an order",
    "aria-label": "Type an order",
    autocomplete: "off",
    value: play.typed,
  });
  field.oninput = () => (play.typed = field.value);
  field.onkeydown = (event) => event.key === "Enter" && play.give(field.value);
  return html(
    "div",
    { class: "choices tools" },
    asked && field,
    play.typed && action("Give", () => play.give(field.value), { id: "give" }),
    asked?.forms &&
      action("Hint", () => play.hint(), { id: "hint", title: "What the greedy bot would do" }),
    hasSight &&
      action("Sight", () => play.toggleSight(), {
        id: "sight",
        "aria-pressed": `${Boolean(play.lookout)}`,
        title: "Click a hex to see what it sees",
      }),
    action("Undo", () => play.undo(), {
      id: "undo",
      disabled: !undo && "",
      title: undo && `Take back: ${undo.order}`,
    }),
  );
}
