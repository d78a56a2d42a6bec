"""A person at a page: they open it, and give orders with the mouse alone."""

from itertools import count

from hexledger.kernel.rules.parsing import parse, words_of
from hexledger.kernel.rules.shapes import Path, Vocabulary
from hexledger.replay.page.layout import Layout

_VISITS = count()
_ON_SCREEN = """([x, y]) => {
    const board = document.getElementById("board"), box = board.getBoundingClientRect();
    const at = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
    const inside = at.x > box.left && at.x < box.right && at.y > box.top && at.y < box.bottom;
    return inside && document.elementFromPoint(at.x, at.y).closest("#board") ? [at.x, at.y] : null;
}"""
_PRESS = """(selector) => {
    const element = document.querySelector(selector);
    if (!element) throw new Error(`no ${selector} in: ${orders.innerText}`);
    element.scrollIntoView({ block: "center" });
    const { x, y, width, height } = element.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    if (!element.contains(hit)) throw new Error(`${selector} is covered by ${hit?.outerHTML}`);
    element.click();
}"""
_HAS = "(selector) => document.querySelector(selector) !== null"
_IF_THERE = "(selector) => document.querySelector(selector)?.click()"
_UNTIL = """([name, value]) => new Promise((done, fail) => {
    const { body } = document, found = () => body.getAttribute(name);
    const timer = setTimeout(() => fail(new Error(`${name} is still ${found()}`)), 60000);
    const check = () => {
        if (value === null ? found() === null : found() !== value) return;
        clearTimeout(timer);
        done(watcher.disconnect());
    };
    const watcher = new MutationObserver(check);
    watcher.observe(body, { attributes: true });
    check();
})"""
_PLACES = """() => [...document.querySelectorAll("[data-piece]")].map(
    (it) => [it.dataset.piece, it.dataset.place])"""


def wait_for(page, name, value=None):
    """Until `body` has an attribute. Playwright's own waiting first loads a large script."""
    page.evaluate(_UNTIL, [name, value])


def show(page, path, at=""):
    """The query makes it load afresh, though the tab may show this file already."""
    page.goto(f"{path.as_uri()}?{next(_VISITS)}{at and f'#{at}'}")
    wait_for(page, "data-at")
    return page


def open_tab(page, name):
    """A tab that is shut is not drawn, so a test that does not read the story opens the key."""
    page.evaluate(_IF_THERE, f'[aria-controls="{name}"]')


def places(page):
    """Where the page has each piece."""
    found = page.evaluate(_PLACES)
    assert len(found) == len(dict(found))
    return dict(found)


class Player:
    """It clicks the map by position, which is far quicker than Playwright's own `click`."""

    def __init__(self, page, game, address):
        self.page = page
        self.game = game
        self._centres = Layout(game.started.setup).centres
        page.goto(address)
        self.wait()

    def wait(self):
        wait_for(self.page, "aria-busy", "false")

    def press(self, selector):
        """A button, which must be where a mouse could reach it."""
        idle = f'({_UNTIL})(["aria-busy", "false"])'
        self.page.evaluate(f"it => (({_PRESS})(it), {idle})", selector)

    def where(self, place):
        """Where a hex or a piece is on the screen, or None."""
        centre = self._centres.get(self.game.board.places.get(place, place))
        return centre and self.page.evaluate(_ON_SCREEN, list(centre))

    def click(self, place):
        self.page.mouse.click(*self.where(place))
        self.wait()

    def point_at(self, place):
        self.page.mouse.move(*self.where(place))

    def give(self, text):
        """Put an order together on the map where it can be, and otherwise in the panel."""
        words = words_of(text)
        form = self.game.question.form(words[0])
        order = parse(self.game.table, form, words)
        self.press(f'[data-verb="{form.verb}"]')
        for part in form.parts:
            picks = order.some(part.name)
            for pick in picks[-1:] if isinstance(part, Path) else picks:
                if self._is_plain(part, pick) and self.where(pick):
                    self.page.evaluate(_IF_THERE, f'[data-part="{part.name}"] .aim')
                    self.click(pick)
                else:
                    self._press_pick(part.name, pick)
        if form.parts:
            self.press("#confirm")

    def _is_plain(self, part, pick):
        """Whether a click on the map can mean only this."""
        table = self.game.table
        if part.vocabulary is Vocabulary.PIECE:
            place = table.place(pick)
            is_shaded = self.page.evaluate(_HAS, f'#offers [data-hex="{place}"]')
            return table.stack(place) == (pick,) and not is_shaded
        return part.vocabulary is Vocabulary.HEX and not self._is_listed(part, pick)

    def _is_listed(self, part, hex):
        """A hex with counters in it is picked in the panel, if it can be."""
        listed = f'[data-part="{part.name}"] :is(summary, [data-pick="{hex}"])'
        return self.game.table.stack(hex) and self.page.evaluate(_HAS, listed)

    def _press_pick(self, part, pick):
        if pick.startswith('"'):
            self.page.fill(f'[data-part="{part}"] input', pick.strip('"'))
        word = "[data-pick]" if pick.startswith('"') else f'[data-pick="{pick}"]'
        self.page.evaluate(_IF_THERE, f'[data-part="{part}"] summary')
        self.press(f'[data-part="{part}"] {word}')
