"""`--help` in the words of the manual. Typer's shows Python's types, and cuts summaries short."""

from itertools import groupby
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup


class Command(TyperCommand):
    """An argument is shown as its `metavar`, which has its own brackets and dots."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*(it.metavar or "" for it in self._arguments()), "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        arguments = [(it.metavar, it.help) for it in self._arguments()]
        options = [
            it.get_help_record(ctx)
            for it in self.get_params(ctx)
            if not isinstance(it, TyperArgument)
        ]
        for heading, rows in (("Arguments", arguments), ("Options", options)):
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)

    def _arguments(self) -> list[TyperArgument]:
        return [it for it in self.params if isinstance(it, TyperArgument)]


class Group(TyperGroup):
    """Commands are listed under their panels, each with the first sentence of its help."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for heading, names in groupby(self.commands, self._heading):
            with formatter.section(heading):
                formatter.write_dl([(it.ljust(width), self._summary(it)) for it in names])

    def _heading(self, name: str) -> str:
        return getattr(self.commands[name], "rich_help_panel", None) or "Commands"

    def _summary(self, name: str) -> str:
        return " ".join((self.commands[name].help or "").split()).partition(". ")[0].rstrip(".")
