"""Games in which the players make mistakes, and let them stand."""

from random import Random

from hexledger.kernel import Game, Refused


def careless_game(scenario, seed, *, rate, decisions=100_000):
    """Greedy play in which some orders name a wrong piece or hex, or claim a wrong result."""
    game, rng, claims = Game.new(scenario, seed=seed), Random(seed), {}
    for _ in range(decisions):
        if not (order := game.suggest("greedy")):
            break
        verb, slip = order.split()[0], rng.random() < rate
        if slip and claims.get(verb) and rng.random() < 0.5:
            wrong, claim = order, rng.choice(claims[verb])
        else:
            wrong, claim = garbled(game, order, rng) if slip else order, ""
        try:
            events = game.play(wrong, stands=slip, claim=claim)
        except Refused:
            events = game.play(order)
        rulings = (it for it in events if hasattr(it, "steps") and it.kind != "breach")
        if made := next(filter(None, map(game.rulebook.claim, rulings)), None):
            claims.setdefault(verb, []).append(made)
    return game


def absurd_orders(scenario, seed, *, decisions):
    """For each kind of order, where it is first given and its words swapped for unlikely ones."""
    game, rng, seen = Game.new(scenario, seed=seed), Random(seed), set()
    for turn in range(decisions):
        if not (order := game.suggest(("greedy", "greedy", "random")[turn % 3])):
            return
        words, table = order.split(), game.table
        if (kind := (game.question.step, words[0])) not in seen:
            seen.add(kind)
            kinds = {
                (table.side(id), place if place not in table.atlas else ""): id
                for id, place in game.board.places.items()
            }
            for at, word in enumerate(words[:5]):
                hexes = (
                    [table.atlas.ids[0], *rng.sample(table.atlas.within(word, 1), 2)]
                    if word in table.atlas
                    else []
                )
                for other in kinds.values() if word in game.board.places else hexes:
                    yield game.events[:], " ".join([*words[:at], other, *words[at + 1 :]])
        game.play(order)


def garbled(game, order, rng):
    """With one hex moved a little way, or one piece changed for another of its side."""
    words, table = order.split(), game.table
    named = [at for at, it in enumerate(words) if it in table.atlas or it in game.board.places]
    if not named:
        return order
    word = words[at := rng.choice(named)]
    if word in table.atlas:
        others = table.atlas.within(word, rng.choice((1, 2, 8)))
    else:
        others = [id for id in sorted(game.board.places) if table.side(id) == table.side(word)]
    words[at] = rng.choice(others)
    return " ".join(words)
