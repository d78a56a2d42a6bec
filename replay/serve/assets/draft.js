// An order on its way: a form, the picks so far, and what the server offers after each.

export const HEXES = ["hex", "path"];

export class Draft {
  /** Where several open parts take a hex, the one that a click on the map is for. */
  focus = null;

  /** `before` is the draft that this one adds a pick to. */
  constructor(form, picks = [], { text, whole, shortfall, open } = form, before = null) {
    Object.assign(this, { form, picks, text, whole, shortfall, open, before });
  }

  get request() {
    return { verb: this.form.verb, picks: this.picks };
  }

  /** The part that the last pick was for. A path's later waypoints are for the same one. */
  get lastPart() {
    const isLast = (it) => it.part === this.picks.at(-1)[0];
    return this.before && (this.before.open.find(isLast) ?? this.before.lastPart);
  }

  get hexParts() {
    return this.open.filter((it) => HEXES.includes(it.kind));
  }

  get hexPart() {
    return this.focus ?? this.hexParts[0];
  }

  get pieceParts() {
    return this.open.filter((it) => it.kind === "piece");
  }

  /** The draft before its route or its one hex was picked, so that another can be. */
  get unaimed() {
    const part = this.lastPart;
    if (!part || !HEXES.includes(part.kind) || part.many || this.hexPart) return null;
    return this.before.lastPart === part ? this.before.unaimed : this.before;
  }

  get pieces() {
    const own = this.lastPart?.kind === "piece" ? [this.picks.at(-1)[1]] : [];
    return [...(this.before?.pieces ?? []), ...own];
  }

  get offeredHexes() {
    return this.hexPart?.offers ?? [];
  }

  get offeredPieces() {
    return this.pieceParts.flatMap((it) => it.offers);
  }

  /** The legal picks that a spot on the map could mean: its hex, or else its pieces. */
  meanings({ stack, hex, isFanned }) {
    if (!isFanned && this.offeredHexes.includes(hex)) return [[this.hexPart.part, hex]];
    const among = ({ part, offers }) =>
      stack.filter((id) => offers.includes(id)).map((id) => [part, id]);
    // A part that takes words may take pieces among them.
    return (
      this.open
        .filter((it) => it.kind === "piece" || it.kind === "word")
        .map(among)
        .find((picks) => picks.length) ?? []
    );
  }

  /** The pick that a spot was probably meant as. A game may allow a hex that it does not offer. */
  attempt({ piece, hex }, isOurs) {
    const [ofPiece, ofHex] = [this.pieceParts.at(-1), this.hexPart];
    if (piece && ofPiece && (isOurs || !ofHex)) return [ofPiece.part, piece];
    return hex && ofHex && (!isOurs || this.picks.length) ? [ofHex.part, hex] : null;
  }
}
