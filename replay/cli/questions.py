"""What a game waits for, in the terminal: what is legal, what is not, and why."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from ...kernel.engine.game import Game
from ...kernel.rules.chance import Draw
from ...kernel.rules.orders import Order
from ...kernel.rules.parsing import parse, words_of
from ...kernel.rules.questions import Form, Question
from ...kernel.rules.shapes import SomeOf
from .console import say, say_columns, say_wrapped

_FEW, _MANY = 12, 200


def show_question(game: Game) -> None:
    asked = game.question
    say()
    if asked is None:
        return say(game.waiting or "The game is over.", bold=True)
    if game.waiting:
        return say(game.waiting, bold=True)
    if not isinstance(asked, Question):
        say(f"{asked.side}: {asked.prompt}", bold=True)
        cup = _some(iter(asked.contents), _MANY) if isinstance(asked, Draw) else ""
        return say_columns([(asked.usage, cup)])
    say(f"{asked.side}: {asked.prompt} (rule {asked.rule})", bold=True)
    say_columns((form.usage, _state_of(form)) for form in asked.forms)


def _state_of(form: Form) -> str:
    if form.unless:
        return f"not now: {form.unless[0]}"
    if not form.parts:
        return ""
    if offers := _some(form.offers(), _FEW):
        return offers
    ruled_out = next(form.why_not(Order(form.verb), 0), None)
    return f"not now: {ruled_out[1]}" if ruled_out else "not now: there is nothing to choose"


def show_next(game: Game, text: str) -> None:
    asked, words = game.question, words_of(text)
    form = asked.form(words[0]) if isinstance(asked, Question) else None
    if form is None:
        return show_question(game)
    so_far = parse(game.table, form, words, partial=True)
    if refusal := next(form.objections(so_far, whole=False), None):
        raise refusal
    done = len(so_far.picks)
    may_grow = [done - 1] if done and isinstance(form.parts[done - 1], SomeOf) else []
    for part in [*may_grow, *range(done, len(form.parts))[:1]]:
        offers = list(form.offers(so_far, part))
        _wrapped(f"{form.parts[part].usage}: {_some(iter(offers), _MANY) or 'nothing'}")
        _show_why_not(form, so_far, part, offers)
    if all(part.optional for part in form.parts[done:]):
        refusal = next(form.objections(so_far), None)
        say(f"  As it stands, {refusal}." if refusal else "  That is a legal order.")


def _show_why_not(form: Form, so_far: Order, part: int, offers: Sequence[str]) -> None:
    reasons: defaultdict[str, list[str]] = defaultdict(list)
    ruled_out = dict(form.why_not(so_far, part))
    for pick, refusal in ruled_out.items():
        reasons[refusal.rule].append(pick)
    for picks in reasons.values():
        likewise = f". Likewise {_some(iter(picks[1:]), _FEW)}" if picks[1:] else ""
        _wrapped(f"  not {picks[0]}: {ruled_out[picks[0]]}{likewise}")
    known = {*offers, *ruled_out, *so_far.some(form.parts[part].name)}
    if stuck := _some((it for it in form.parts[part].among(so_far) if it not in known), _FEW):
        _wrapped(f"  not {stuck}: nothing legal can follow. Give a whole order to see why")


def _some(items: Iterator[str], most: int) -> str:
    first = list(islice(items, most + 1))
    return " ".join(first[:most]) + " ..." * (len(first) > most)


def _wrapped(text: str) -> None:
    say_wrapped(text, "  ", "      ")
