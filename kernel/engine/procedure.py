"""One action in progress: its coroutine, driven by hand with no event loop."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve

from ...events.vocabulary import Asked, ChitDrawn, Decided, Declared, DiceRolled, Event
from ...projections.history import DECLARE
from ..rules.chance import Consult, Draw, Roll
from ..rules.orders import Order, parse_claims
from ..rules.parsing import parse, words_of
from ..rules.questions import Form, Question
from ..rules.rulebook import Rulebook
from ..rules.rulings import Impossible, Malformed, Objections, Refused, hint, listed
from ..rules.shapes import Path
from ..rules.table import Request, Table
from . import dice

CHANCE_STEPS = ("roll", "draw")
"""The steps of an `Asked` that waits for table dice, and the verbs that answer it."""


class Procedure:
    """If a method raises, the procedure is spent: roll the table back and run a new one."""

    def __init__(self, rulebook: Rulebook[Any], table: Table) -> None:
        self._rulebook = rulebook
        self._table = table
        table.begin_action()
        self._coroutine = rulebook.action(table)
        self.request: Request | None = None
        """What it waits for. None once it has finished."""
        self.announced = False
        """Whether the log already says that it waits for this roll or draw."""
        self._resume(None)

    def answer(self, text: str, **how: Any) -> None:
        """Take whatever a player types: an order, or table dice."""
        match words_of(text):
            case ["roll", *values]:
                self.roll([_die(value) for value in values], dice.TABLE)
            case ["draw", *chits]:
                self.draw(" ".join(chits), dice.TABLE)
            case _:
                self.decide(text, **how)

    def decide(
        self,
        text: str,
        *,
        forced: bool = False,
        stands: bool = False,
        claim: str = "",
        line: int = 0,
        standing: bool = False,
    ) -> None:
        table, question = self._table, self.request
        form, order = self.read(text)
        assert isinstance(question, Question)
        order.stands, order.forced = stands, forced
        order.claims = parse_claims(claim, form.claims) if claim else {}
        order.seq = table.cause = table.board.events
        side, step, subject = question.side, question.step, question.subject
        how = forced, stands, claim, line, table.secret, standing
        table.emit(Decided(side, step, subject, order.text, *how))
        objections = form.objections(order)
        table.object(order, self._open(objections) if side in table.unseen else objections)
        self._resume(order)

    def read(self, text: str) -> tuple[Form, Order]:
        """Spell out an answer to the waiting question, without judging or giving it."""
        question, words = self.request, words_of(text)
        if not isinstance(question, Question) or not (form := question.form(words[0])):
            raise self.out_of_step(words[0])
        order = parse(self._table, form, words)
        for part in form.parts:
            if isinstance(part, Path):
                order.picks[part.name] = tuple(part.fill(order, order.some(part.name)))
        order.text = form.write(order)
        return form, order

    def consult(self) -> None:
        """Do the waiting private work here, on the machine that holds the secrets."""
        asked = self.request
        assert isinstance(asked, Consult)
        self._table.emit(
            Decided(asked.side, DECLARE, asked.step, "consult", True, secret=asked.side)
        )
        self._resume(None)

    def roll(self, values: Sequence[int], source: str) -> None:
        roll = self.request
        if not isinstance(roll, Roll):
            raise self.out_of_step("roll")
        if len(values) != roll.dice or not all(value in roll.values for value in values):
            span = f"from {roll.values[0]} to {roll.values[-1]}"
            raise Malformed("", f"{roll.prompt}: type `{roll.usage}`, with N {span}")
        table, shown = self._table, tuple(values)
        thrown = roll.side, roll.purpose, roll.subject, roll.faces, shown, source
        table.last_roll = table.board.events
        table.emit(DiceRolled(*thrown, table.action, roll.replaces, roll.lowest, table.secret))
        self._resume(shown)

    def draw(self, name: str, source: str) -> None:
        draw = self.request
        if not isinstance(draw, Draw):
            raise self.out_of_step("draw")
        table, cup = self._table, draw.contents
        if (chit := table.find_piece(name)) not in cup:
            raise Impossible("", f"{name} is not in {draw.cup}{hint(name, cup)}")
        index = cup.index(chit)
        table.emit(
            ChitDrawn(draw.side, draw.cup, cup[index], index, len(cup), source, table.action)
        )
        self._resume(chit)

    def throw(self, source: dice.Dice) -> bool:
        """Make the waiting roll or draw, unless people must act first."""
        wanted = self.request
        assert isinstance(wanted, Roll | Draw)
        sizes = [wanted.faces] * wanted.dice if isinstance(wanted, Roll) else [len(wanted.contents)]
        if isinstance(kept := source.kept_for(wanted), DiceRolled):
            self.roll(kept.values, dice.KEPT)
        elif kept:
            self.draw(kept.chit, dice.KEPT)
        elif (values := source.next(sizes, self._table.secret)) is None:
            return False
        elif isinstance(wanted, Roll):
            self.roll([value + wanted.lowest for value in values], source.source)
        else:
            self.draw(wanted.contents[values[0]], source.source)
        return True

    def ask_for_dice(self) -> None:
        """Put it on record if the game waits for a roll or a draw."""
        table, announced, self.announced = self._table, self.announced, True
        match None if announced else self.request:
            case Roll() as roll:
                subject = f"{roll.purpose} {roll.subject}".strip()
                table.emit(Asked(roll.side, "roll", subject, table.action, table.secret))
            case Draw() as draw:
                table.emit(Asked(draw.side, "draw", draw.cup, table.action))

    def feed(self, event: Event) -> bool:
        """Give a recorded input, but only if its key is that of the waiting request."""
        match self.request, event:
            case Question() as asked, Decided() if (asked.side, asked.step, asked.subject) == (
                event.side,
                event.step,
                event.subject,
            ):
                # An answer that passes for the only one must be the only one.
                only = asked.forced if event.forced and not event.standing else event.answer
                self.decide(
                    only or event.answer,
                    forced=event.forced and only is not None,
                    standing=event.standing,
                    stands=event.stands,
                    claim=event.claim,
                    line=event.line,
                )
            case Roll() as roll, DiceRolled() if (roll.purpose, roll.subject) == (
                event.purpose,
                event.subject,
            ):
                self.roll(event.values, event.source)
            case Draw() as draw, ChitDrawn() if draw.cup == event.cup:
                self.draw(event.chit, event.source)
            case Consult() as asked, Decided() if (event.step, event.side) == (DECLARE, asked.side):
                self.consult()
            case Consult() as asked, Declared() if asked == Consult(event.side, event.step):
                self._resume(evolve(event, action=self._table.action))
            case _:
                return False
        return True

    def close(self) -> None:
        self._coroutine.close()

    def out_of_step(self, verb: str) -> Impossible:
        request, verbs = self.request, self._rulebook.verbs
        if request is None:
            return Impossible("", "the game is over")
        if isinstance(request, Question):
            usages = [f"`{form.usage}`" for form in request.forms if not form.unless]
            waiting = f"The game waits for {request.side}: {listed(usages, 'or')}"
        else:
            waiting = f"{request.prompt} first: `{request.usage}`"
        if verb in verbs:
            rule, when = verbs[verb]
            return Impossible(rule, f"`{verb}` is used {when}. {waiting}")
        if verb in CHANCE_STEPS:
            return Impossible("", f"no {verb} is due. {waiting}")
        return Malformed("", f"{verb!r} is not an order{hint(verb, verbs) or '.'} {waiting}")

    def _open(self, objections: Objections) -> Iterator[Refused]:
        """Those that rest on no secret held elsewhere. Audit makes the rest once it is opened."""
        try:
            yield from (it for it in objections if not self._table.guessed)
        except (LookupError, ValueError):
            if not self._table.guessed:
                raise

    def _resume(self, value: object) -> None:
        self.announced = False
        try:
            self.request = self._coroutine.send(value)
        except StopIteration:
            self.request = None


def _die(word: str) -> int:
    if not re.fullmatch("[0-9]{1,3}", word):
        raise Malformed("", f"{word!r} is not the face of a die")
    return int(word)
