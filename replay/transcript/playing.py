"""Playing a transcript through the kernel. All of it happened, so its mistakes stand."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from attrs import Factory, define, evolve

from ...events import codec
from ...events.errors import UnusableInput
from ...events.vocabulary import Event
from ...kernel.engine.dice import TABLE
from ...kernel.engine.game import Game
from ...kernel.engine.procedure import CHANCE_STEPS
from ...kernel.engine.starting import opening
from ...kernel.packs.catalog import built_in
from ...kernel.packs.scenario import Scenario, load, overlay
from ...kernel.rules.chance import Draw, Roll
from ...kernel.rules.questions import Question
from ...kernel.rules.rulings import Impossible, Refused, advice
from ...kernel.rules.table import Request
from ...projections.views import check_side
from ..embedded import from_json
from ..findings import PLAYER, Finding
from .syntax import CORRECT, NOTE, Item, Transcript


@define
class Sitting:
    """A transcript as far as it has been played."""

    game: Game
    batches: list[Sequence[Event]]
    refused: list[Finding] = Factory(list)
    """The lines that could not be carried out at all."""

    def play(self, items: Sequence[Item], advance: Callable[[int], None]) -> None:
        queue = deque(items)
        while queue:
            waiting = len(queue)
            try:
                self._step(queue)
            except Refused as refusal:
                self._skip(queue, refusal)
            advance(waiting - len(queue))
        while (request := self.game.question) and request.forced:
            self._give(request.forced, 0)
        self.game.asks_forced = False

    def _step(self, queue: deque[Item]) -> None:
        item, request = queue[0], self.game.question
        if item.verb == NOTE:
            self.batches.append(self.game.note(queue.popleft().text))
        elif item.verb == CORRECT and request and not request.forced:
            self.batches.append(self.game.correct([item.text.partition(" ")[2]]))
            queue.popleft()
        elif request is None:
            raise Impossible("", "the game is over")
        elif item.side and item.side not in (sides := self.game.started.setup.sides):
            raise Impossible("", f"there is no side {item.side!r}{advice(item.side, sides)}")
        elif _fits(item, request):
            self._answer(queue, request)
        elif len(queue) > 1 and _is_other_sides(queue[1], item, request):
            queue[0], queue[1] = queue[1], item  # Both sides rolled, or both took a loss.
        elif self._is_verb(item.verb) and (implied := _implied(request)):
            self._give(implied, item.line)
        elif _fits(evolve(item, side=""), request):
            raise Impossible("", f"that is for {request.side}, not {item.side}: {request.prompt}")
        else:
            self._give(item.text, item.line)  # For the kernel's own account of what it waits for.

    def _answer(self, queue: deque[Item], request: Request) -> None:
        """A `roll` or `draw` may hold the values for several throws."""
        item = queue[0]
        verb, *words = item.text.split()
        size = request.dice if isinstance(request, Roll) else 1
        text, rest = item.text, list[str]()
        if not isinstance(request, Question):
            text, rest = " ".join((verb, *words[:size])), words[size:]
        try:
            self._give(text, item.line, item.claim)
        except Impossible:
            if item.side or not request.forced:
                raise
            self._give(request.forced, item.line)  # The line is the other side's answer.
            return
        queue.popleft()
        if rest:
            queue.appendleft(Item(item.line, item.verb, " ".join((verb, *rest))))

    def _skip(self, queue: deque[Item], refusal: Refused) -> None:
        """Report a line and go on without it, unless nothing after it can make sense."""
        item, request = queue.popleft(), self.game.question
        stuck = not isinstance(request, Question)
        more = ". The lines after this were not read" * (stuck and bool(queue))
        self.refused.append(
            Finding(
                kind="refused",
                cause=PLAYER,
                line=item.line,
                order=item.text,
                rule=refusal.rule,
                message=refusal.reason + more,
                steps=refusal.steps,
            )
        )
        while queue and (stuck or (queue[0].line == item.line and queue[0].verb in CHANCE_STEPS)):
            queue.popleft()

    def _give(self, text: str, line: int, claim: str = "") -> None:
        self.batches.append(self.game.play(text, stands=True, claim=claim, line=line))

    def _is_verb(self, verb: str) -> bool:
        return verb in (*CHANCE_STEPS, CORRECT) or verb in self.game.rulebook.verbs


def sit_down(
    transcript: Transcript, pack: Path | None = None, options: Mapping[str, str] | None = None
) -> Sitting:
    try:
        scenario = _scenario(transcript)
        if pack:
            changed = overlay(scenario, pack)
            scenario = evolve(changed, options={**scenario.options, **changed.options})
        chosen = {**transcript.options, **(options or {})}
        players = transcript.players
        for side in players:
            check_side(side, scenario.setup.sides)
        game = Game(opening(scenario, TABLE, None, chosen, players))
        game.asks_forced = True
        game.play_on()
    except UnusableInput as error:
        raise UnusableInput(f"{transcript.path}: {error}") from error
    except codec.MALFORMED as error:
        if not transcript.setup:
            raise
        raise UnusableInput(f"{transcript.path}: its `setup:` line is damaged") from error
    return Sitting(game, [list(game.events)])


def _scenario(transcript: Transcript) -> Scenario:
    if transcript.setup:
        return from_json(transcript.setup)
    name = transcript.scenario
    beside = transcript.path.parent / name
    return load(beside if not built_in(name) and beside.suffix.lower() == ".toml" else name)


def _fits(item: Item, request: Request) -> bool:
    if item.side not in ("", request.side):
        return False
    if isinstance(request, Question):
        return request.form(item.verb) is not None
    return item.verb == ("draw" if isinstance(request, Draw) else "roll")


def _is_other_sides(following: Item, item: Item, request: Request) -> bool:
    return following.verb == item.verb and following.side != "" and _fits(following, request)


def _implied(request: Request) -> str | None:
    return request.forced or (request.default if isinstance(request, Question) else None)
