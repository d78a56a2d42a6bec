// The rows that reel.py writes, and the board after any of them.

import { lastUpTo } from "./dom.js";

const CHECKPOINT_EVERY = 512;

export async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { about, columns } = await new Response(stream).json();
  const rows = (columns.type ?? []).map(() => ({}));
  for (const [name, column] of Object.entries(columns)) {
    for (const [seq, value] of column.entries()) if (value !== null) rows[seq][name] = value;
  }
  return { about, rows };
}

export class Reel {
  rows = [];
  drawings = [""];
  /** The events that the story tells. Each begins a beat, which runs up to the next. */
  told = [];
  at = -1;

  #traits;
  /** A cell is one trait of one subject. Its number is its place in a list of values. */
  #cells = [];
  #numbers = new Map();
  #shown = [];
  #latest = [];
  #checkpoints = [];

  constructor(traits) {
    this.#traits = traits;
  }

  get last() {
    return this.rows.length - 1;
  }

  append(rows) {
    for (const row of rows) {
      const seq = this.rows.length;
      if (seq % CHECKPOINT_EVERY === 0) this.#checkpoints.push(this.#latest.slice());
      row.changes = (row.changes ?? []).map(([trait, subject, value]) => {
        const number = this.#number(trait, subject);
        this.#latest[number] = value;
        this.#cells[number].history.push([seq, value]);
        return [number, value];
      });
      for (const drawing of row.drawings ?? []) this.drawings.push(drawing);
      if (!row.detail) this.told.push(seq);
      if (row.to) for (const it of this.rows.slice(row.to + 1)) it.undone = !it.remark;
      this.rows.push(row);
    }
  }

  /** Go to just after an event, and return the cells that then differ. */
  seek(seq) {
    const checkpoint = Math.floor(seq / CHECKPOINT_EVERY);
    const values = this.#checkpoints[checkpoint].slice();
    for (let at = checkpoint * CHECKPOINT_EVERY; at <= seq; at++) {
      for (const [number, value] of this.rows[at].changes) values[number] = value;
    }
    const before = this.#shown;
    [this.#shown, this.at] = [values, seq];
    return this.#cells.filter((_, number) => (values[number] ?? null) !== (before[number] ?? null));
  }

  get(trait, subject = "") {
    const stored = this.#shown[this.#numbers.get(trait)?.get(subject)];
    return stored ?? this.#traits[trait]?.default ?? null;
  }

  drawing(trait, subject) {
    return this.drawings[this.get(trait, subject) ?? 0];
  }

  /** The subjects on which a trait is not at its default. */
  having(trait) {
    const column = [...(this.#numbers.get(trait) ?? [])];
    return column.filter(([, number]) => this.#shown[number] != null).map(([subject]) => subject);
  }

  /** Every `[seq, value]` that a cell takes in the whole game. */
  history(trait, subject = "") {
    return this.#cells[this.#numbers.get(trait)?.get(subject)]?.history ?? [];
  }

  /** The first and last events of the beat that an event is in. */
  beat(seq) {
    const index = lastUpTo(this.told, seq);
    return [this.told[index], (this.told[index + 1] ?? this.rows.length) - 1];
  }

  /** Whether an event names a piece, or changes something of it that shows. */
  concerns(seq, id) {
    const shows = ({ trait, subject }) =>
      subject === id && this.#traits[trait]?.role !== "bookkeeping";
    const row = this.rows[seq];
    return row.names?.includes(id) || row.changes.some(([number]) => shows(this.#cells[number]));
  }

  #number(trait, subject) {
    if (!this.#numbers.has(trait)) this.#numbers.set(trait, new Map());
    const column = this.#numbers.get(trait);
    if (!column.has(subject)) {
      column.set(subject, this.#cells.length);
      this.#cells.push({ trait, subject, history: [] });
      this.#latest.push(null);
    }
    return column.get(subject);
  }
}
