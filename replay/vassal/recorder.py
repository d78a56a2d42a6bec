"""Turning each VASSAL step into one batch of events."""

from collections.abc import Iterable, Sequence

from attrs import Factory, define, frozen

from ...events import vocabulary as v
from ...events.setup import Scalar
from ...events.vocabulary import Event, Fact
from ...projections import folding
from ...projections.board import Board
from . import commands as c
from . import limits
from .chat import UNDONE, Dice, Line, Roll, line_of, plain
from .imported import BOARDS, DISCONTINUITY, JOIN, SOMEONE, STEP, UNDO, VASSAL
from .module import Module
from .privacy import Roster
from .scene import Scene
from .table import Effects
from .telling import deeds, shifts, some

_UNDO_REACH = 50
"""How many steps back an undo's original is looked for."""


@define
class Heard:
    """What a step holds besides changes to the table."""

    chat: list[str] = Factory(list)
    properties: list[c.Property] = Factory(list)
    faces: list[c.Faces] = Factory(list)
    mover: str = ""
    is_marked_undo: bool = False

    @property
    def undone(self) -> list[str]:
        """The chat that an undo repeats. A marked undo may be worded in any language."""
        return [plain(it) for it in self.chat if self.is_marked_undo or it.startswith(UNDONE)]


@frozen
class Taken:
    """A step that still counts, as a later undo needs to know it."""

    asked: int
    side: str
    facts: Sequence[Fact]
    chat: tuple[str, ...]
    throws: Sequence[str]
    is_undo: bool


class Recorder:
    """Give it each file's snapshot, and then that file's steps."""

    def __init__(self, module: Module | None, dice: Dice) -> None:
        self.roster = Roster()
        self.board = Board(events=1)  # The start of the game is written last, and comes first.
        self.batches: list[list[Event]] = []
        self.steps = 0
        self.opening_boards: dict[str, Scalar] = {}
        self._module, self._dice = module, dice
        self._scene = Scene(module, self.roster)
        self._line: list[Taken] = []

    def start(self, snapshot: Iterable[c.Command]) -> None:
        heard, _ = self._play(snapshot)
        self.batches.append([])
        for fact in self._scene.facts(self.board, self._without_deck_order(), 0):
            if isinstance(fact, v.TraitChanged):
                self.opening_boards[fact.subject] = fact.after
            else:
                self._add(fact)
        self.board.traits[BOARDS] = dict(self.opening_boards)
        self._add(*(v.Noted(*line) for line in map(line_of, heard.chat) if line.text))

    def join(self, snapshot: Iterable[c.Command], name: str, previous: str) -> None:
        """Go on from a later file's own position, and report how that differs."""
        self._scene, self._line = Scene(self._module, self.roster), []
        heard, _ = self._play(snapshot)
        self._scene.recheck(self.board.traits[BOARDS])
        ids = dict.fromkeys([*self.board.placed, *self._without_deck_order()])
        self.batches.append([])
        asked = self._add(v.Asked(SOMEONE, JOIN, name, self.board.events))
        facts = self._scene.facts(self.board, ids, asked + 1)
        self._add(v.Decided(SOMEONE, JOIN, name, f"opens {name}"), *facts)
        if told := deeds(self.board, [it for it in facts if _is_about_a_piece(it)]):
            text = f"{name} does not start where {previous} ended: it {some(told)}."
            self._rule(DISCONTINUITY, name, text, asked)
        self._add(*(v.Noted(*line) for line in map(line_of, heard.chat) if line.text))

    def step(self, commands: Iterable[c.Command]) -> None:
        heard, effects = self._play(commands)
        self.steps += 1
        self.batches.append([])
        lines = [line for line in map(line_of, heard.chat) if line.text]
        is_undo = heard.is_marked_undo or bool(heard.undone)
        rolls, talk = ([], lines) if is_undo else self._dice_among(lines, heard)
        authors = [heard.mover, *(it.player for it in rolls), *(it.author for it in lines)]
        side = next(filter(None, authors), SOMEONE)
        ids, void = dict.fromkeys(effects.touched), []
        if is_undo:
            void = self._rewind(heard.undone, ids)
        number = str(self.steps)
        asked = self._add(v.Asked(side, STEP, number, self.board.events))
        facts = self._decide(side, number, ids)
        throws = [] if is_undo else self._throw(side, rolls, effects, asked)
        self._add(*(v.Noted(*line) for line in talk))
        if void:
            self._rule(UNDO, number, f"Step {number} undoes {some(void)}.", asked)
        if effects.jumps:
            self._rule(DISCONTINUITY, number, f"Step {number} {self._jumps(effects)}.", asked)
        chat = tuple(filter(None, map(plain, heard.chat)))
        self._line.append(Taken(asked, side, facts, chat, throws, is_undo))

    def _play(self, commands: Iterable[c.Command]) -> tuple[Heard, Effects]:
        heard = Heard()
        for command in commands:
            match command:
                case c.Chat():
                    heard.chat.append(command.text)
                case c.Undo():
                    heard.is_marked_undo = True
                case c.Player():
                    self.roster.meet(command)
                case c.Boards():
                    self._scene.set_boards(command.map, command.slots)
                case c.Property():
                    heard.properties.append(command)
                case c.Faces():
                    heard.faces.append(command)
                case c.Move():
                    heard.mover = self.roster.meet(c.Player(command.password)) or heard.mover
                    self._scene.table.apply(command)
                case _:
                    self._scene.table.apply(command)
        effects = self._scene.table.settle()
        for password in effects.passwords:
            self.roster.meet(c.Player(password))
        return heard, effects

    def _without_deck_order(self) -> list[str]:
        """The pieces in the file's order, but for cards, whose order there may be their deck's."""
        pieces = self._scene.table.pieces.values()
        cards = iter(sorted(it.id for it in pieces if it.deck is not None))
        return [it.id if it.deck is None else next(cards) for it in pieces]

    def _add(self, *events: Event) -> int:
        """Returns the number of the first."""
        first = self.board.events
        folding.fold(events, self.board)
        self.batches[-1] += events
        limits.check(self.board.events, limits.CHANGES, "events")
        return first

    def _rule(self, kind: str, subject: str, text: str, action: int) -> None:
        self._add(v.Ruling(kind, subject, "reported", text, (), (), (), action, None))

    def _decide(self, side: str, number: str, ids: Iterable[str]) -> list[Fact]:
        facts = self._scene.facts(self.board, ids, self.board.events + 1)
        if facts:
            # The summary is told from the board after the facts, but stands before them.
            at = len(self.batches[-1])
            self._add(v.Decided(side, STEP, number, ""), *facts)
            told = some(deeds(self.board, facts)) or shifts(self.board, facts)
            self.batches[-1][at] = v.Decided(side, STEP, number, told)
        return facts

    def _dice_among(self, lines: Sequence[Line], heard: Heard) -> tuple[list[Roll], list[Line]]:
        """The rolls of a step, and the rest of its chat."""
        found = [(line, self._dice.in_line(line)) for line in lines]
        rolls = [roll for _, roll in found if roll]
        # The stock report of symbolic dice shows the first die only.
        shown = sum(len(it.indexes) for it in heard.faces)
        if shown > sum(len(it.values) for it in rolls):
            return [self._dice.symbolic(it, lines) for it in heard.faces if it.indexes], list(lines)
        talk = [line for line, roll in found if not roll]
        return rolls or list(self._dice.in_properties(heard.properties)), talk

    def _throw(self, side: str, rolls: Sequence[Roll], effects: Effects, action: int) -> list[str]:
        """Record a step's rolls and draws, and return a phrase for each."""
        told = []
        for player, label, faces, values in rolls:
            who = player or side
            seq = self._add(v.DiceRolled(who, label, "", faces, values, VASSAL, action))
            told.append(f"the roll of {','.join(map(str, values))} by {who} (event {seq})")
        for id, (deck, index, size) in effects.draws.items():
            piece = self._scene.table.pieces.get(id)
            # Several cards that go from deck to deck are a reshuffle.
            if piece and piece.deck != deck and (piece.deck is None or len(effects.draws) == 1):
                seq = self._add(v.ChitDrawn(side, deck, id, index, size, VASSAL, action))
                told.append(f"the draw of {piece.kind.name} from {deck} (event {seq})")
        return told

    def _rewind(self, undone: Sequence[str], ids: dict[str, None]) -> list[str]:
        """Take back the step that an undo reverses, and return the throws that this voids.

        An undo does not name that step, so we go by its chat or else its pieces. The table has
        the last word: every piece concerned is added to `ids`, to be compared with it afterwards.
        """
        for back, taken in enumerate(reversed(self._line[-_UNDO_REACH:]), 1):
            if not taken.is_undo and _reverses(taken, undone, ids):
                gone, self._line[-back:] = self._line[-back:], []
                facts = tuple(fact for it in gone for fact in it.facts)
                self._add(v.Rewound(taken.asked, taken.side, False, facts))
                ids |= dict.fromkeys(_piece_of(it) for it in facts if _is_about_a_piece(it))
                self._scene.recheck(_piece_of(it) for it in facts if not _is_about_a_piece(it))
                return list(taken.throws)
            if taken.throws:
                break  # Going further back would void dice that still stand.
        repeated = (self._dice.in_line(line_of(it.removeprefix(UNDONE))) for it in undone)
        return [f"a roll of {','.join(map(str, it.values))}" for it in repeated if it]

    def _jumps(self, effects: Effects) -> str:
        def named(spot: c.Spot | None) -> str:
            place, hex = self._scene.location(spot)
            return f"{place} ({spot.x},{spot.y})" if spot and hex else place

        return some(
            [
                f"moves {piece.kind.name} from {named(claimed)}, but it was in {named(spot)}"
                for piece, spot, claimed in effects.jumps
            ]
        )


def _reverses(taken: Taken, undone: Sequence[str], ids: dict[str, None]) -> bool:
    if undone:
        return any(line.endswith(taken.chat) for line in undone)
    return any(_piece_of(fact) in ids for fact in taken.facts)


def _is_about_a_piece(fact: Fact) -> bool:
    return not (isinstance(fact, v.TraitChanged) and fact.trait == BOARDS)


def _piece_of(fact: Fact) -> str:
    """Or for a change of boards, the map."""
    assert isinstance(fact, v.PiecePlaced | v.PieceMoved | v.TraitChanged)
    return fact.subject if isinstance(fact, v.TraitChanged) else fact.piece
