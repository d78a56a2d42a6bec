// What pointing and clicking on the map mean, given the order so far.

import { Draft } from "./draft.js";

/** The drafts that a pick could go on from: the one that is begun, or a new one of each form. */
export function draftsOf({ draft, state }) {
  if (draft) return [draft, draft.unaimed].filter(Boolean);
  const usable = (state.asked?.forms ?? []).filter((it) => !it.refusal);
  // A click on a piece most often means to move it.
  return usable
    .sort((a, b) => (b.verb === "move") - (a.verb === "move"))
    .map((form) => new Draft(form));
}

/** Returns whether it took the click. If not, a stack fans out and a piece shows its history. */
export function click(play, target) {
  const { draft } = play;
  const [last, again] = [draft?.picks.at(-1), new Draft(draft?.form ?? {})];
  if (draft?.unaimed && draft.whole && target.hex === last[1] && !target.isFanned) {
    play.give(draft.text);
  } else if (draft?.lastPart?.kind === "path" && target.shift && target.hex) {
    play.pick([[last[0], target.hex]]);
  } else if (
    target.stack.length === 1 &&
    draft?.pieces.includes(target.piece) &&
    !reading(play, target)
  ) {
    const kept = draft.picks.filter(
      ([part, word]) => word !== target.piece && part <= partOf(draft, target),
    );
    play.pick(kept, again);
  } else {
    return pickAt(play, target, again);
  }
  return true;
}

/** The request for a preview: of what a click there would make, or else of the draft itself. */
export function pointedAt(play, target) {
  const { draft } = play;
  const found =
    reading(play, target) ?? (target.piece && draft?.picks.length && attempt(play, target));
  const isAim = found && (found.from.picks.length || found.picks[0][1] === target.hex);
  if (isAim) return { ...found.from.request, picks: [...found.from.picks, found.picks[0]] };
  return draft?.picks.length ? draft.request : null;
}

const partOf = (draft, { piece }) => draft.picks.find(([, word]) => word === piece)[0];

/** A click on something else begins the order again, but not once it has more than two parts. */
const mayRestart = (draft) =>
  draft?.picks.length > 0 &&
  !draft.hexParts[1] &&
  new Set(draft.picks.map(([part]) => part)).size <= 2;

function pickAt(play, target, again) {
  const isBegun = play.draft?.picks.length > 0;
  const found =
    reading(play, target) ?? (mayRestart(play.draft) ? reading(play, target, [again]) : null);
  if (found?.picks.length > 1) return false;
  const wantsPiece = play.draft?.pieceParts.length > 0 && isOurs(play, target);
  const isStack = target.stack.length > 1 && (!isBegun || wantsPiece);
  const tried = found ?? (isStack ? null : attempt(play, target));
  if (tried) play.pick(tried.picks, tried.from);
  return Boolean(found || (tried && isBegun));
}

function reading(play, target, drafts = draftsOf(play)) {
  const from = drafts.find((it) => it.meanings(target).length);
  return from ? { from, picks: from.meanings(target) } : null;
}

/** A pick that the game will refuse, and so say why. */
function attempt(play, target) {
  const ours = isOurs(play, target);
  if (!play.draft && !target.piece) return null;
  const from = draftsOf(play).find((it) => it.attempt(target, ours));
  const pick = from?.attempt(target, ours);
  const isInspecting = !play.draft && !ours && pick?.[1] === target.piece;
  return from && !isInspecting ? { from, picks: [pick] } : null;
}

const isOurs = ({ viewer, state }, { piece }) =>
  Boolean(piece) && viewer.reel.get("#piece", piece)[0] === state.asked?.side;
