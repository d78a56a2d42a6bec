"""One game at one screen: who is looking at it, and so what may be shown."""

import secrets
from collections.abc import Mapping, Sequence

from ...events.vocabulary import Decided, Event, GameStarted, PiecePlaced, TraitChanged
from ...kernel.engine.game import Game
from ...kernel.engine.mail.correspondent import Correspondent
from ...kernel.engine.mail.turnfile import armored, turns_in
from ...kernel.engine.settling import last_choice
from ...kernel.rules.questions import Question
from ...kernel.rules.rulings import Refused
from ...projections import history
from ...projections.views import View
from ..page.artist import HexArtist
from ..page.reel import Reel, odds_to_show

_PASTED = "the pasted text"
_ODDS_SPAN, _ODDS_RUNS = 200, 100
"""The player waits for past odds, so they go only so many events back, and so deep."""


class _Knowledge:
    """What all of some sides know. It is `seen_by`, without starting again for each order."""

    def __init__(self, sides: Sequence[str], artist: HexArtist) -> None:
        self.name = secrets.token_hex(8)
        self._views = [View(side) for side in sides]
        self._seen: list[Event] = []
        self._read = 0
        self._reel = Reel(artist)

    def events(self, game: Game) -> Sequence[Event]:
        fresh, self._read = game.events[self._read :], len(game.events)
        for view in self._views:
            fresh = [it for it in map(view.see, fresh) if it]
        self._seen += fresh
        return self._seen

    def reel(self, game: Game) -> Reel:
        first, events = len(self._reel.events), self.events(game)
        self._reel.extend(events[first:])
        since = max(first, len(events) - _ODDS_SPAN)
        self._reel.add_odds(odds_to_show(self._reel.events, since, most_runs=_ODDS_RUNS))
        return self._reel


class Sitting:
    def __init__(self, game: Game, bots: Mapping[str, str]) -> None:
        setup = game.started.setup
        self.game = game
        self.artist = HexArtist(setup)
        self.by_mail = game if isinstance(game, Correspondent) else None
        if self.by_mail:
            people = [self.by_mail.side]
        else:
            people = [side for side in setup.sides if side not in bots]
        self._is_alone = len(people) == 1
        self.seat = people[0] if self._is_alone else None
        """The side whose view is on the screen. None is what both sides know."""
        self.stamp = ""
        """Changes whenever the game or the seat does. A request must bring the latest."""
        self._bots = {} if self.by_mail else bots
        self._secret_traits = {name for name, it in setup.traits.items() if it.role == "secret"}
        self._forget()
        self._move_on()

    @property
    def reel(self) -> Reel:
        """The game as the screen may show it."""
        return self._known[self.seat].reel(self.game)

    @property
    def reel_name(self) -> str:
        """While this stays the same, the reel only grows."""
        return self._known[self.seat].name

    @property
    def awaited(self) -> str | None:
        """The side that must take the screen before play goes on, if any."""
        asked = self.game.question
        if asked is None or self._is_alone or asked.side == self.seat:
            return None
        is_private = bool(self.game.table.secret)
        if is_private or (isinstance(asked, Question) and self._has_secrets(asked.side)):
            return asked.side
        return None

    @property
    def question(self) -> Question:
        """What the person at the screen may answer."""
        asked = self.game.question
        if not isinstance(asked, Question) or self.awaited or self.game.waiting:
            raise Refused("", "no order is due from you")
        return asked

    @property
    def last_order(self) -> tuple[Decided, bool] | None:
        """What the person at the screen may take back, and whether that needs consent."""
        line = history.live(self.game.events)
        if (index := last_choice(line)) is None:
            return None
        order = line[index].event
        assert isinstance(order, Decided)
        consent = history.needs_consent(line[index:], order.side) is not None
        if self._is_alone and (consent or order.side != self.seat):
            return None
        return (order, consent) if order.secret in ("", self.seat) else None

    def give(self, order: str) -> None:
        if side := self.awaited:
            raise Refused("", f"the game waits for {side} to take the screen")
        self.game.play(order)
        self._move_on()

    def undo(self, *, consent: bool) -> None:
        if not (last := self.last_order):
            raise Refused("", "there is no order that you can take back")
        if last[1] and not consent:
            raise Refused("", "taking that order back needs the opponent's consent")
        self.game.undo(consent=last[1])
        if self.by_mail:
            self._forget()  # A private order that was never sealed is dropped, not rewound.
        self._move_on()

    def hand_over(self) -> None:
        self.seat = self.awaited or self.seat
        self._move_on()

    def send(self) -> str:
        """Sign the turn, and return it as a message."""
        game = self._correspondent()
        title = f"{game.started.setup.title}: a turn from {game.side} to {game.other}."
        message = armored(game.send(), " ".join(title.split()))
        self._move_on()
        return message

    def receive(self, message: str) -> None:
        turn = max(turns_in(message, _PASTED), key=lambda it: it.base + len(it.bodies))
        if not self._correspondent().receive(turn, _PASTED):
            raise Refused("", f"{_PASTED} holds nothing new")
        self._move_on()

    def _correspondent(self) -> Correspondent:
        if not self.by_mail:
            raise Refused("", "this is not a mail game")
        return self.by_mail

    def _forget(self) -> None:
        sides = self.game.started.setup.sides
        self._known = {
            seat: _Knowledge([seat] if seat else sides, self.artist) for seat in (*sides, None)
        }

    def _move_on(self) -> None:
        game = self.game
        self.stamp = secrets.token_hex(8)
        while (asked := game.question) and (bot := self._bots.get(asked.side)):
            if (order := game.suggest(bot)) is None:
                break  # The person throws the bot's dice.
            game.play(order)
        is_open = isinstance(asked, Question) and not (self._is_alone or self.awaited)
        if asked and is_open and asked.side != self.seat:
            self.seat = None

    def _has_secrets(self, side: str) -> bool:
        """Whether a side has ever known anything that the other has not."""
        return any(map(self._holds_a_secret, self._known[side].events(self.game)))

    def _holds_a_secret(self, event: Event) -> bool:
        match event:
            case GameStarted(setup=setup):
                return any(setup.start.get(name) for name in self._secret_traits)
            case PiecePlaced():
                return not self._secret_traits.isdisjoint(event.traits)
            case TraitChanged():
                return event.trait in self._secret_traits
        return bool(getattr(event, "secret", ""))
