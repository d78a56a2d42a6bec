"""Events come back exactly as they were written, and nothing else passes for one."""

from collections.abc import Mapping
from types import UnionType
from typing import Any, get_args, get_origin

import attrs
import msgpack
import pytest
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from support.ledgers import BATCHES, EVENTS

from hexledger.events import (
    Asked,
    Decided,
    Event,
    Noted,
    PieceMoved,
    PiecePlaced,
    Ruling,
    Step,
    TraitChanged,
    UnusableInput,
    codec,
)

QUICK = settings(
    max_examples=15, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
TEXT = st.sampled_from(["", "a", "E2430", "é" * 32, "a " + "x" * 33, " a  b "]) | st.text(
    max_size=4
)
LEAVES = {
    str: TEXT,
    int: st.integers(0, 1) | st.integers(-(2**63), 2**64 - 1),
    bool: st.booleans(),
    type(None): st.none(),
    Any: TEXT,
}


def values(annotation):
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is UnionType:
        return st.one_of(*map(values, parts))
    if origin is tuple:
        return st.lists(values(parts[0]), max_size=3).map(tuple)
    if origin is Mapping:
        return st.dictionaries(TEXT, values(parts[1]), max_size=2)
    if annotation in LEAVES:
        return LEAVES[annotation]
    fields = st.tuples(*map(values, annotation.__annotations__.values()))
    return fields.map(lambda row: annotation(*row))


def through_a_log(*batches):
    encoder, decoder = codec.Encoder(), codec.Decoder()
    return [decoder.decode(encoder.encode(batch)) for batch in batches]


def test_every_kind_of_event_keeps_its_tag():
    assert set(codec.TAGS) == set(get_args(Event)) == set(map(type, EVENTS))
    assert list(codec.TAGS.values()) == list(range(22))
    assert " ".join(kind.__name__ for kind in codec.TAGS) == (
        "GameStarted Asked Decided DiceRolled ChitDrawn Ruling GameEnded PiecePlaced PieceMoved "
        "TraitChanged Sealed Opened Noted Disputed Adjudicated Rewound RulesChanged "
        "Declared Joined Linked Signed Instructed"
    )


@pytest.mark.parametrize("kind", codec.TAGS, ids=lambda kind: kind.__name__)
@seed(1)
@QUICK
@given(data=st.data())
def test_events_round_trip(kind, data):
    batch = data.draw(st.lists(values(kind), min_size=1, max_size=2))
    # By repr as well, since equality takes True for 1 and a tuple for a Step.
    for found in (*through_a_log(batch, batch), codec.decode(codec.encode(batch))):
        assert found == batch
        assert repr(found) == repr(batch)


def test_decoded_events_are_frozen():
    for event in through_a_log(EVENTS)[0]:
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            event.cause = 0


def test_true_and_one_do_not_share_an_entry():
    steps = tuple(Step("1.1", "die", value) for value in (1, True, 0, False))
    batch = [Ruling("k", "", "", "", steps, (), (), 0, None)]
    batch += [TraitChanged("t", "", step.value, step.value, 0) for step in steps]
    assert repr(through_a_log(batch, batch)) == repr([batch, batch])


def test_a_body_declares_only_what_is_new():
    encoder, event = codec.Encoder(), Asked("blue", "move", "A1", 7)
    assert [msgpack.unpackb(encoder.encode([event])) for _ in range(2)] == [
        [True, ["blue", "move", ""], ["A1"], [], [], [], [[1, 0, 1, 0, 7, 2]]],
        [False, [], [], [], [], [], [[1, 0, 1, 0, 7, 2]]],
    ]


def test_changes_share_a_row_while_they_share_a_cause():
    batch = [
        TraitChanged("hit", it, None, 1, cause) for it, cause in zip("ABC", (4, 4, 5), strict=True)
    ]
    assert msgpack.unpackb(codec.encode(batch))[-1] == [[9, 4, 0, 0, 0, 1], [9, 5, 0, 2]]


def test_the_tables_start_afresh_before_they_grow_large(monkeypatch):
    monkeypatch.setattr("hexledger.events.codec.encoder.MAX_CARRIED", 200)
    encoder, decoder, largest = codec.Encoder(), codec.Decoder(), 0
    for number in range(200):
        batch = [Asked("blue", "move", f"unit {number}", 0), *BATCHES[5]]
        assert decoder.decode(encoder.encode(batch)) == batch
        largest = max(largest, len(decoder.names))
    assert largest < 20


def test_an_encoder_carries_on_from_what_was_read_and_after_a_lost_batch():
    decoder = codec.Decoder()
    for _ in range(2):
        assert decoder.decode(codec.encode(EVENTS)) == EVENTS
    encoder = codec.Encoder(decoder)
    assert decoder.decode(encoder.encode(EVENTS)) == EVENTS
    encoder.encode([Asked("never", "written", "down", 0)])
    encoder.restart()
    batch = [*EVENTS, *[Asked("new", "written", "words", 0)] * 2]
    assert decoder.decode(encoder.encode(batch)) == batch


def test_a_small_body_cannot_stand_for_a_vast_one(monkeypatch):
    long_words = [True, [""], ["x" * 33], [], [], [], [[2, 0, 0, 0, [0, 0]]]]
    with pytest.raises(codec.MALFORMED):
        codec.decode(msgpack.packb(long_words))
    body = codec.encode(EVENTS[:1])
    for side in ("encoder", "decoder"):
        monkeypatch.setattr(f"hexledger.events.codec.{side}.MAX_SPANNED", 3)
    with pytest.raises(codec.MALFORMED, match="too large"):
        codec.decode(body)
    with pytest.raises(UnusableInput, match="at most 3 hexes"):
        codec.encode(EVENTS[:1])


@pytest.mark.parametrize(
    "event",
    [
        Asked(0, "move", "", 0),
        Asked("blue", "move", "", "0"),
        Decided("blue", "move", "", None),
        Decided("blue", "move", "", "end", line="3"),
        Noted("me", b"bytes"),
        PieceMoved("A", "0101", "0102", ["0103"], 0),
        PiecePlaced("A", "blue", "0101", "", {"steps": 1.5}, 0),
        Ruling("k", "", "", "", (Step("1.1", "odds", 1.5),), (), (), 0, None),
        Ruling("k", "", "", "", (Step("1.1", 2, 1),), (), (), 0, None),
        TraitChanged("steps", "A", None, (1,), 0),
    ],
    ids=repr,
)
def test_a_field_of_the_wrong_type_is_not_written(event):
    with pytest.raises(TypeError, match=type(event).__name__):
        codec.check(event)
    with pytest.raises(TypeError):
        codec.Encoder().encode([event])


def spoiled(value):
    """Each way to put junk in the place of a value, or of one thing inside it."""
    yield from (None, -1, 1.5, "x", b"x", [], [[]], {}, {"a": []})
    if isinstance(value, list):
        yield from (value[:-1], [*value, 0])
        for i, item in enumerate(value):
            yield from ([*value[:i], it, *value[i + 1 :]] for it in spoiled(item))
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from ({**value, key: it} for it in spoiled(item))


@pytest.mark.parametrize("event", EVENTS, ids=lambda event: type(event).__name__)
def test_whatever_decodes_is_well_typed(event):
    for body in spoiled(msgpack.unpackb(codec.encode([event]))):
        try:
            found = codec.decode(msgpack.packb(body))
        except codec.MALFORMED:
            continue
        for it in found:
            codec.check(it)
