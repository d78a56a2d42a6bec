// The page that `view` writes: a whole game, from the file itself.

import { byId } from "./dom.js";
import { unpack } from "./reel.js";
import { Viewer } from "./viewer.js";

/** Browsers limit how often the address may change. */
const ADDRESS_MILLISECONDS = 250;

async function view() {
  const { about, rows } = await unpack(byId("game").textContent);
  const viewer = new Viewer(about);
  viewer.load(rows, { afresh: true });
  viewer.followLink();
  viewer.frame();
  if (location.hash) viewer.seek(viewer.reel.at); // Which pans to what happened there.
  let timer;
  viewer.onSeek = () => {
    clearTimeout(timer);
    timer = setTimeout(
      () => history.replaceState(null, "", `#${viewer.reel.at}`),
      ADDRESS_MILLISECONDS,
    );
  };
}

view();
