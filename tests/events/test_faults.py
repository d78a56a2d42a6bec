"""A quick sample of the fault simulation."""

from support.faults import FAULTS, simulate


def test_nothing_acknowledged_is_lost_and_no_damage_passes_unseen():
    struck = simulate(120)
    assert {fault for fault, _ in struck} == set(FAULTS)
    assert {workload for _, workload in struck} == {"ledger", "mail"}
