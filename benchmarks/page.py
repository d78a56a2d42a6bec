"""The replay page of a whole campaign: its size, and what a seek costs at each end of it."""

import shutil
from functools import cache

from measure import Benchmark, Plan, Result

from hexledger.kernel import Game
from hexledger.replay.page.document import replay_page

SCENARIO = "brezhnevs-war/campaign"
LIMIT_MB = 5.0

# Both seeks start from the middle, and end when the page is laid out again.
SEEKS = """(rounds) => {
    const scrub = document.getElementById("scrub"), last = Number(scrub.max);
    const seek = (seq) => {
        const start = performance.now();
        scrub.value = seq;
        scrub.dispatchEvent(new Event("input"));
        document.body.getBoundingClientRect();
        if (document.body.dataset.at != seq) throw new Error(`no seek to ${seq}`);
        return performance.now() - start;
    };
    const fromMiddle = (seq) => (seek(last >> 1), seek(seq));
    const ends = [last, Math.round(last / 20)];
    const laps = Array.from({ length: rounds }, () => ends.map(fromMiddle));
    return [0, 1].map((side) => Math.min(...laps.map((lap) => lap[side])));
}"""


@cache
def campaign() -> bytes:
    game = Game.new(SCENARIO, seed=1)
    while order := game.suggest():
        game.play(order)
    return replay_page(game.events).encode()


def size(_: Plan) -> Result:
    return Result(len(campaign()) / 1e6, LIMIT_MB, "MB")


def seek(plan: Plan) -> Result:
    """The peer is the same page, seeking to an event near its start."""
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        raise SystemExit("page-seek needs Chromium on PATH")
    (path := plan.folder / "campaign.html").write_bytes(campaign())
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1440, "height": 860})
        page.goto(path.resolve().as_uri())
        page.wait_for_selector("body[data-at]")
        last, early = page.evaluate(SEEKS, plan.rounds)
    return Result(last, early, "ms")


BENCHMARKS = (Benchmark("page-size", 1, size), Benchmark("page-seek", 0.33, seek))
