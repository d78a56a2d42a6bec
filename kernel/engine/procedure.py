"""One action in progress: its coroutine, driven by hand with no event loop."""

import re
from collections.abc import Sequence
from typing import Any

from ...events.vocabulary import Asked, ChitDrawn, Decided, DiceRolled, Event
from ..rules.chance import Draw, Roll
from ..rules.orders import parse_claims
from ..rules.parsing import parse, words_of
from ..rules.questions import Question
from ..rules.rulebook import Rulebook
from ..rules.rulings import Impossible, Malformed, hint, listed
from ..rules.shapes import Path
from ..rules.table import Request, Table
from . import dice

CHANCE_STEPS = ("roll", "draw")
"""The steps of an `Asked` that waits for table dice, and the verbs that answer it."""


class OutOfStep(Impossible):
    """An order of a kind that the game is not waiting for."""


class Procedure:
    """If a method raises, the procedure is spent: roll the table back and run a new one."""

    def __init__(self, rulebook: Rulebook[Any], table: Table) -> None:
        self._rulebook = rulebook
        self._table = table
        table.begin_action()
        self._coroutine = rulebook.action(table)
        self.request: Request | None = None
        """What it waits for. None once it has finished."""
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
    ) -> None:
        table, question, words = self._table, self.request, words_of(text)
        if not isinstance(question, Question) or not (form := question.form(words[0])):
            raise self.out_of_step(words[0])
        order = parse(table, form, words)
        for part in form.parts:
            if isinstance(part, Path):
                order.picks[part.name] = tuple(part.fill(order, order.some(part.name)))
        order.text, order.stands = form.write(order), stands
        order.claims = parse_claims(claim, form.claims) if claim else {}
        order.seq = table.cause = table.board.events
        side, step, subject = question.side, question.step, question.subject
        how = forced, stands, claim, line, table.secret
        table.emit(Decided(side, step, subject, order.text, *how))
        table.object(order, form.objections(order))
        self._resume(order)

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

    def throw(self, source: str, seed: int | None, number: int) -> None:
        """Make the waiting roll or draw with the machine's dice."""
        match self.request:
            case Roll(faces=faces, dice=count, lowest=lowest):
                self.roll([it + lowest for it in dice.throw(seed, number, [faces] * count)], source)
            case Draw(contents=cup):
                self.draw(cup[dice.throw(seed, number, [len(cup)])[0]], source)

    def ask_for_dice(self) -> None:
        """Put it on record if the game waits for a table roll or draw."""
        table = self._table
        match self.request:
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
                self.decide(
                    event.answer,
                    forced=event.forced,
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
            case _:
                return False
        return True

    def close(self) -> None:
        self._coroutine.close()

    def out_of_step(self, verb: str) -> Impossible:
        request, verbs = self.request, self._rulebook.verbs
        if request is None:
            return OutOfStep("", "the game is over")
        if isinstance(request, Question):
            usages = [f"`{form.usage}`" for form in request.forms if not form.unless]
            waiting = f"The game waits for {request.side}: {listed(usages, 'or')}"
        else:
            waiting = f"{request.prompt} first: `{request.usage}`"
        if verb in verbs:
            rule, when = verbs[verb]
            return OutOfStep(rule, f"`{verb}` is used {when}. {waiting}")
        if verb in CHANCE_STEPS:
            return OutOfStep("", f"no {verb} is due. {waiting}")
        return Malformed("", f"{verb!r} is not an order{hint(verb, verbs) or '.'} {waiting}")

    def _resume(self, value: object) -> None:
        try:
            self.request = self._coroutine.send(value)
        except StopIteration:
            self.request = None


def _die(word: str) -> int:
    if not re.fullmatch("[0-9]{1,3}", word):
        raise Malformed("", f"{word!r} is not the face of a die")
    return int(word)
