// An order on its way: a form, the picks so far, and what the server offers after each.

export const HEXES = ["hex", "path"];

export class Draft {
  /** `before` is the draft that this one adds a pick to. */
  constructor(form, picks = [], { text, whole, open } = form, before = null) {
    Object.assign(this, { form, picks, text, whole, open, before });
  }

  get request() {
    return { verb: this.form.verb, picks: this.picks };
  }

  /** The part that the last pick was for. A path's later waypoints are for the same one. */
  get lastPart() {
    const isLast = (it) => it.part === this.picks.at(-1)[0];
    return this.before && (this.before.open.find(isLast) ?? this.before.lastPart);
  }

  /** The draft before its route or its one hex was picked, so that another can be. */
  get unaimed() {
    const part = this.lastPart;
    if (!part || !HEXES.includes(part.kind) || part.many) return null;
    return this.before.lastPart === part ? this.before.unaimed : this.before;
  }

  get pieces() {
    const own = this.lastPart?.kind === "piece" ? [this.picks.at(-1)[1]] : [];
    return [...(this.before?.pieces ?? []), ...own];
  }

  offered(...kinds) {
    return this.open.filter((it) => kinds.includes(it.kind)).flatMap((it) => it.offers);
  }

  /** The legal picks that a spot on the map could mean: its hex, or else its pieces. */
  meanings({ stack, hex, isFanned }) {
    const among = (kinds, words) =>
      this.open
        .filter((it) => kinds.includes(it.kind))
        .map((it) =>
          words.filter((word) => it.offers.includes(word)).map((word) => [it.part, word]),
        )
        .find((picks) => picks.length);
    const [pieces, hexes] = [among(["piece"], stack), among(HEXES, [hex])];
    return (isFanned ? pieces : (hexes ?? pieces)) ?? [];
  }

  /** The pick that a spot was probably meant as, though it is not offered. */
  attempt({ piece, hex }, isOurs) {
    const [ofPiece, ofHex] = [["piece"], HEXES].map((kinds) =>
      this.open.findLast((it) => kinds.includes(it.kind)),
    );
    if (piece && ofPiece && (isOurs || !ofHex)) return [ofPiece.part, piece];
    return hex && ofHex && !isOurs ? [ofHex.part, hex] : null;
  }
}
