"""What a form offers is what it accepts."""

from hexledger.kernel.rules import WORD, Form, Refused, SomeOf


def test_a_pick_is_not_offered_if_one_that_it_brings_is_ruled_out():
    def unless(_, name):
        if name == "foot":
            yield Refused("1.0", "it cannot drive")

    def brings(order):
        return {"tank": ["foot"], "car": ["truck"]}.get(order.one("unit"), [])

    units = SomeOf("unit", WORD, lambda _: ["tank", "car"], unless, brings=brings)
    assert list(Form("drive", "1.0", units).examples(5)) == ["drive car truck"]
