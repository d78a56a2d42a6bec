// The narrative. Only the stretch round the current event is in the document.

import { byId, fill, html, lastUpTo } from "./dom.js";
import { diceOf, workingOf } from "./working.js";

const STRETCH = 60;
const NEAR_EDGE_PIXELS = 300;

export class Story {
  #about;
  #seek;
  #reel;
  #piece = null;
  /** The events that pass the filters, and the range of those that is in the document. */
  #listed = [];
  #range = [0, 0];
  #list = byId("rows");

  constructor(about, seek) {
    [this.#about, this.#seek] = [about, seek];
    byId("search").oninput = byId("everything").onchange = () => this.#refilter();
    this.#list.addEventListener("scroll", () => this.#extend());
    new ResizeObserver(() => {
      const item = this.#list.querySelector("[aria-current]");
      if (item) this.#scrollTo(item);
    }).observe(this.#list);
  }

  load(reel) {
    this.#reel = reel;
    this.#filter();
  }

  /** Keep to one piece's history, or with null tell everything. */
  follow(piece) {
    this.#piece = piece;
    this.#refilter();
  }

  show() {
    const [reel, list] = [this.#reel, this.#list];
    const index = Math.max(lastUpTo(this.#listed, reel.at), 0);
    if (index < this.#range[0] || index >= this.#range[1]) {
      const first = Math.max(Math.min(index - STRETCH / 2, this.#listed.length - STRETCH), 0);
      this.#range = [first, Math.min(first + STRETCH, this.#listed.length)];
      fill(list, this.#items(...this.#range));
    }
    list.querySelector(".working")?.remove();
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const [item, seq] = [list.children[index - this.#range[0]], this.#listed[index]];
    if (!item) return;
    if (seq <= reel.at && reel.at <= reel.beat(seq)[1]) {
      item.setAttribute("aria-current", "step");
      item.append(workingOf(this.#about, reel, seq) ?? "");
    }
    this.#scrollTo(item);
  }

  #scrollTo(item) {
    const list = this.#list;
    const [top, room] = [item.offsetTop - list.scrollTop, list.clientHeight - item.offsetHeight];
    if (top < 0 || top > room) list.scrollTop = item.offsetTop - Math.max(room * 0.6, 0);
  }

  #refilter() {
    this.#filter();
    this.show();
  }

  #filter() {
    const [reel, piece, everything] = [this.#reel, this.#piece, byId("everything").checked];
    const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
    let listed = everything ? [...reel.rows.keys()] : reel.told;
    if (piece) {
      const own = [...reel.rows.keys()].filter((seq) => reel.concerns(seq, piece));
      const teller = (seq) => (everything || reel.beat(seq)[0] === 0 ? seq : reel.beat(seq)[0]);
      listed = [...new Set(own.map(teller))];
    }
    if (words.length) listed = listed.filter((seq) => matches(reel.rows[seq], words));
    [this.#listed, this.#range] = [listed, [0, 0]];
    fill(byId("found"), `${listed.length || "None"} found`).hidden = !words.length;
  }

  #items(first, end) {
    return this.#listed.slice(first, end).map((seq) => this.#item(seq));
  }

  #item(seq) {
    const reel = this.#reel;
    const row = reel.rows[seq];
    const flags = ["heading", "combat", "dispute", "undone", "secret", "detail"];
    const colour = this.#about.sides[row.side]?.colour;
    const isExact = byId("everything").checked || row.detail;
    const onclick = () => this.#seek(isExact ? seq : reel.beat(seq)[1]);
    return html(
      "li",
      {
        "data-seq": seq,
        class: [row.type, ...flags.filter((it) => row[it])].join(" "),
        style: colour && `--side: ${colour}`,
      },
      html(
        "button",
        { onclick },
        html("small", {}, `${seq}`),
        html("span", {}, row.text, diceOf(row)),
      ),
    );
  }

  #extend() {
    const [list, [first, end]] = [this.#list, this.#range];
    if (list.scrollTop < NEAR_EDGE_PIXELS && first > 0) {
      const below = list.scrollHeight - list.scrollTop;
      this.#range[0] = Math.max(first - STRETCH, 0);
      list.prepend(...this.#items(this.#range[0], first));
      list.scrollTop = list.scrollHeight - below;
    } else if (list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_EDGE_PIXELS) {
      this.#range[1] = Math.min(end + STRETCH, this.#listed.length);
      list.append(...this.#items(end, this.#range[1]));
    }
  }
}

/** Every word is in its text or its kind, or is a rule that it cites. */
function matches(row, words) {
  const text = `${row.text} ${row.kind ?? ""}`.toLowerCase();
  return words.every((word) => text.includes(word) || row.steps?.some(([rule]) => rule === word));
}
