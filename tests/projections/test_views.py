"""A side sees the same game, less the seed and the other side's secrets."""

import pytest
from support.ledgers import EVENTS, SEED

from hexledger.events import UnusableInput
from hexledger.projections import fold, seen_by


def test_the_referee_sees_everything():
    assert list(seen_by(None, EVENTS)) == EVENTS


@pytest.mark.parametrize("side", ["blue", "red"])
def test_no_side_sees_the_seed(side):
    assert str(SEED) in repr(EVENTS)
    assert str(SEED) not in repr(list(seen_by(side, EVENTS)))


@pytest.mark.parametrize("secret", ["in the woods", "salt of ambush"])
def test_only_its_owner_sees_a_secret_even_when_it_is_taken_back(secret):
    assert repr(list(seen_by("red", EVENTS))).count(secret) == 2
    assert secret not in repr(list(seen_by("blue", EVENTS)))


def test_a_secret_is_hidden_until_it_is_opened():
    seen = list(seen_by("blue", EVENTS))
    first = next(event for event in seen if "hold the town" in repr(event))
    assert type(first).__name__ == "Opened"


@pytest.mark.parametrize("side", ["blue", "red"])
def test_a_view_folds_to_the_same_hash_at_every_event(side):
    seen = list(seen_by(side, EVENTS))
    for end in range(len(EVENTS) + 1):
        assert fold(seen[:end]).state_hash == fold(EVENTS[:end]).state_hash


def test_an_unknown_side_sees_nothing():
    with pytest.raises(UnusableInput, match="no side 'green'; it has blue and red"):
        next(seen_by("green", EVENTS))
