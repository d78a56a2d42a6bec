"""Every input to one of our parsers gives a result or a clear error."""

import pytest
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from support.fuzzing import TARGETS, prepared

from hexledger.events import UnusableInput
from hexledger.kernel import Game

SCRAPS = [
    b"",
    b"\0",
    b"\xff",
    b"\xc0",
    b"\x90",
    b"-1",
    b"9" * 30,
    b'"',
    b";",
    b"\n",
    b"\x1b",
    b"\\",
]
EDITS = st.tuples(
    st.floats(0, 1), st.integers(0, 6), st.sampled_from(SCRAPS) | st.binary(max_size=3)
)


@pytest.mark.parametrize("target", TARGETS)
def test_a_changed_input_gives_a_result_or_a_clear_error(target, tmp_path):
    samples, attempt = prepared(target, tmp_path)

    @seed(1)
    @settings(
        max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )
    @given(st.sampled_from(samples), st.lists(EDITS, max_size=3))
    def check(data, edits):
        for where, cut, scrap in edits:
            at = int(where * len(data))
            data = data[:at] + scrap + data[at + cut :]
        attempt(data)

    check()


def test_a_scenario_name_too_long_for_a_file_is_a_clear_error():
    with pytest.raises(UnusableInput, match="cannot read"):
        Game.new("x" * 5000 + ".toml")
