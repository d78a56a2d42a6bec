// The page that `serve` gives: the viewer, with clicks that make orders.

import { byId, fill, isTyping } from "../../page/assets/dom.js";
import { unpack } from "../../page/assets/reel.js";
import { Viewer } from "../../page/assets/viewer.js";
import { Draft } from "./draft.js";
import { click, draftsOf, pointedAt } from "./gestures.js";
import { Guides } from "./guides.js";
import { Failure, Link } from "./link.js";
import { curtainFor, refusalNote } from "./notes.js";
import { ordersPanel } from "./orders.js";

class Play {
  /** The server's last word on the game. */
  state;
  draft = null;
  refusal = null;
  typed = "";
  /** While the sight tool is in hand: where it looks from, and the hexes that it sees. */
  lookout = null;

  #link = new Link();
  #guides;
  #isBusy = false;

  constructor(about) {
    this.about = about;
    this.viewer = new Viewer(about);
    this.#guides = new Guides(this.viewer, this.#link);
    this.viewer.onClick = (target) => this.isLive && this.#click(target);
    this.viewer.onPoint = (target) => this.#point(target);
    this.viewer.onSeek = () => this.#show();
    byId("orders").hidden = false;
    addEventListener("keydown", (event) => this.#key(event));
  }

  get isLive() {
    return Boolean(this.state) && this.viewer.reel.at === this.viewer.reel.last;
  }

  async start() {
    await this.#change("state");
    if (!this.state) return;
    this.viewer.frame();
    this.#guides.reveal(draftsOf(this));
  }

  resume() {
    this.viewer.seek(this.viewer.reel.last);
  }

  begin(form) {
    if (!form.refusal && !form.open.length) return this.give(form.verb);
    // The piece that is in hand stays in hand, as its first click could only guess the order.
    const [fresh, piece] = [
      new Draft(form),
      this.draft?.picks.length === 1 && this.draft.pieces[0],
    ];
    const kept = piece && form !== this.draft.form ? fresh.meanings({ stack: [piece] }) : [];
    if (kept.length) return this.pick(kept, fresh);
    this.#redraft(form.refusal ? null : fresh, form.refusal);
    this.#guides.reveal(draftsOf(this));
  }

  focus(part) {
    this.draft.focus = part;
    this.#redraft(this.draft);
  }

  back() {
    this.#redraft(this.draft?.before ?? null);
  }

  cancel() {
    this.#redraft(null);
  }

  /** Add picks to a draft in turn. Those that are refused are left out. */
  pick(picks, from = this.draft) {
    return this.#work(async () => {
      let [draft, refusal] = [from, null];
      for (const pick of picks) {
        const request = { ...draft.request, picks: [...draft.picks, pick] };
        const answer = await this.#link.call("pick", request);
        if (answer.refused) refusal ??= answer.refused;
        else draft = new Draft(draft.form, request.picks, answer, draft);
      }
      this.#redraft(refusal && draft === from ? this.draft : draft, refusal);
      if (!refusal && !draft.whole) this.#guides.reveal([draft]);
    });
  }

  give(order) {
    return this.#change("give", { order });
  }

  undo() {
    const { order, consent } = this.state.undo;
    const asking = `Taking back "${order}" needs the opponent's consent, and voids any dice since.`;
    if (!consent || confirm(`${asking} Is it given?`)) this.#change("undo", { consent });
  }

  send() {
    return this.#change("send");
  }

  receive(message) {
    return this.#change("receive", { message });
  }

  hint() {
    return this.#work(async () => {
      const { order, refused } = await this.#link.call("hint");
      if (refused) return this.#redraft(this.draft, refused);
      this.typed = order;
      this.cancel();
      byId("typed").focus();
    });
  }

  toggleSight() {
    this.lookout = this.lookout ? null : { visible: [] };
    this.#show();
  }

  /** Hide everything until the awaited player says that the screen is theirs. */
  conceal() {
    const curtain = curtainFor(this.about, this.state.awaited, () => this.#change("hand-over"));
    document.body.appendChild(curtain).showModal();
  }

  /** One task at a time, so that a double click gives no order twice. */
  async #work(task) {
    if (this.#isBusy) return;
    document.body.ariaBusy = this.#isBusy = true;
    this.#guides.preview("", null);
    try {
      await task();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (error.isStale) this.#take(await this.#link.call("state"));
      if (this.state) this.#redraft(this.draft, { reason: error.message });
      else fill(byId("orders"), refusalNote(this.about, { reason: error.message }));
    } finally {
      document.body.ariaBusy = this.#isBusy = false;
      this.#point({ stack: [] });
    }
  }

  #change(call, request) {
    return this.#work(async () => {
      const answer = await this.#link.call(call, request);
      if (answer.refused) this.#redraft(this.draft, answer.refused);
      else this.#take(answer);
    });
  }

  #take(state) {
    const [{ stamp, seat, reel, first, rows }, { viewer }] = [state, this];
    Object.assign(this, { state, draft: null, refusal: null, typed: "", lookout: null });
    this.#link.known = { stamp, reel, rows: first + rows.length };
    this.about.side = seat;
    viewer.load(rows, { afresh: first === 0 });
    if (first > 0) viewer.board.mark(first, viewer.reel.last);
    // The one form that takes picks is begun unasked, as is a first that starts off the map.
    const [draft, ...others] = draftsOf(this).filter((it) => it.open.length);
    const isBoxed = draft?.offeredPieces.some((id) => !viewer.board.spotOf(id));
    if (draft && (isBoxed || !others.length)) this.#redraft(draft);
    this.#guides.reveal(draftsOf(this));
  }

  #redraft(draft, refusal = null) {
    Object.assign(this, { draft, refusal, lookout: null });
    this.#show();
  }

  #show() {
    const { isLive, lookout } = this;
    const isDrafting = isLive && !lookout;
    fill(byId("orders"), ordersPanel(this));
    this.#guides.offer(isDrafting ? draftsOf(this) : [], (isDrafting && this.draft?.pieces) || []);
    if (isLive && lookout) this.#guides.shade(lookout.visible);
    this.#point({ stack: [] });
  }

  #click(target) {
    if (!this.lookout) return click(this, target);
    const source = target.stack.length === 1 ? target.piece : target.hex;
    this.#work(async () => {
      const { visible = [] } = await this.#link.call("look", { source });
      this.lookout = { source, visible };
      this.#show();
    });
    return true;
  }

  #point(target) {
    const [source, hex] = [this.lookout?.source, target.hex];
    if (!this.isLive || this.#isBusy) this.#guides.preview("", null);
    else if (this.lookout)
      this.#guides.preview("look", source && hex ? { source, target: hex } : null);
    else this.#guides.preview("preview", pointedAt(this, target));
  }

  #key(event) {
    if (isTyping(event) || !this.state || byId("curtain")) return;
    if (event.key === "Escape") this.cancel();
    if (event.key === "Backspace") this.back();
    if (event.key === "Enter" && !event.target.matches("button, summary, a")) {
      event.preventDefault();
      byId("confirm")?.click();
    }
  }
}

unpack(byId("game").textContent).then(({ about }) => new Play(about).start());
