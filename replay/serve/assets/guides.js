// What the map shows of an order before it is given: the choices, the reach, the route, the odds.

import { boxRound } from "../../page/assets/board.js";
import { byId, draw, fill, html, svg } from "../../page/assets/dom.js";
import { previewNote } from "./notes.js";

/** How long the pointer must rest before the server is asked about what is under it. */
const REST_MILLISECONDS = 120;

export class Guides {
  #viewer;
  #link;
  #card = byId("table").appendChild(html("div", { id: "preview" }));
  #timer;
  #wanted = null;

  constructor(viewer, link) {
    [this.#viewer, this.#link] = [viewer, link];
  }

  /** Light the pieces and shade the hexes that these drafts offer. */
  offer(drafts, picked) {
    const { board } = this.#viewer;
    const first = drafts[0]?.picks.length ? drafts.slice(0, 1) : drafts;
    board.light(
      "offered",
      first.flatMap((it) => it.offeredPieces),
    );
    board.light("picked", picked);
    byId("marks").classList.toggle("faded", drafts[0]?.picks.length > 0);
    const aiming = drafts[0]?.picks.length
      ? drafts.find((it) => it.offeredHexes.length)
      : drafts[0];
    this.shade(aiming?.offeredHexes ?? [], aiming?.hexPart?.costs);
  }

  shade(hexes, costs = {}) {
    const { about } = this.#viewer;
    const shading = (hex) =>
      svg(
        "g",
        { "data-hex": hex, transform: `translate(${about.hexes[hex].slice(0, 2)})` },
        svg("polygon", { points: about.outline }),
        costs[hex] && svg("text", { y: 6 }, costs[hex]),
      );
    fill(byId("offers"), [...new Set(hexes)].map(shading));
  }

  /** Pan to what these drafts offer, if none of it is on the screen. */
  reveal(drafts) {
    const { about, reel, camera } = this.#viewer;
    const pieces = drafts.flatMap((it) => it.offeredPieces).map((id) => reel.get("#spot", id));
    const hexes = drafts.flatMap((it) => it.offeredHexes).map((hex) => about.hexes[hex]);
    const spots = [...pieces, ...hexes].filter(Boolean);
    const { x, y, width, height } = camera.view;
    const isSeen = ([across, down]) =>
      across > x && across < x + width && down > y && down < y + height;
    if (spots.length && !spots.some(isSeen))
      camera.reveal(boxRound([spots[spots.length >> 1]], 60));
  }

  /** Show what the server answers to a call, or with no request show nothing. */
  preview(call, request) {
    const wanted = request && JSON.stringify([call, request, this.#link.known.stamp]);
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    clearTimeout(this.#timer);
    if (!request) return this.#show({});
    this.#timer = setTimeout(async () => {
      // A failure can wait to be reported until the player acts.
      const answer = await this.#link.call(call, request).catch(() => ({}));
      if (wanted === this.#wanted) this.#show(answer);
    }, REST_MILLISECONDS);
  }

  #show(answer) {
    const plan = draw(byId("plan"), answer.marks ?? "");
    fill(this.#card, previewNote(this.#viewer.about, answer));
    const [{ x, y, width, height }, view] = [plan.getBBox(), this.#viewer.camera.view];
    this.#card.classList.toggle("right", width > 0 && x + width / 2 < view.x + view.width / 2);
    this.#card.classList.toggle("low", height > 0 && y + height / 2 < view.y + view.height / 2);
  }
}
