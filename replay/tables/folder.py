"""An export: a folder for each table, and in it a file for each game.

A game's file in `games` is removed first and written last. So where it exists, the game's other
files are whole and of the same state, and a later run can tell that there is nothing to do.
"""

from collections.abc import Iterable
from contextlib import ExitStack

from attrs import frozen

from ..hindsight import PastOdds
from ..locations import Location
from .formats import FORMATS
from .rows import odds_revision, rows_of
from .schemas import SCHEMAS, VERSION
from .survey import Survey


@frozen
class Folder:
    root: Location
    format: str
    force: bool = False
    """Whether to write a game even if its files are up to date."""
    odds: bool = True

    def prepare(self) -> None:
        self.root.make_folder()
        for table in SCHEMAS:
            (self.root / table).make_folder()

    def export(self, survey: Survey, known: Iterable[PastOdds] | None = None) -> bool:
        """Replace a game's rows. Returns False if they were up to date."""
        files = {it: self.root / it / f"{survey.game_id}.{self.format}" for it in SCHEMAS}
        if not self.force and self._is_current(survey, files):
            return False
        writer = FORMATS[self.format].writer
        with survey.log.reading() as path, ExitStack() as stack:
            # The stack closes them in reverse, and `games` is the first.
            drafts = {table: stack.enter_context(it.writing()) for table, it in files.items()}
            with ExitStack() as writers:
                sinks = {it: writers.enter_context(writer(it, drafts[it])) for it in drafts}
                for table, row in rows_of(survey, path, odds=self.odds, known=known):
                    sinks[table](row)
            files["games"].remove()
        return True

    def _is_current(self, survey: Survey, files: dict[str, Location]) -> bool:
        if not all(it.exists() for it in files.values()):
            return False
        try:
            with files["games"].reading() as path:
                row = FORMATS[self.format].first_row(path)
            found = row["head"], row["seen_by"], row["schema_version"], row["odds_revision"]
            revision = odds_revision(row["game"]) if self.odds else None
            wanted = survey.head, survey.side, VERSION, revision
        except (ValueError, LookupError, StopIteration, OSError):
            return False
        return [str(it or "") for it in found] == [str(it or "") for it in wanted]
