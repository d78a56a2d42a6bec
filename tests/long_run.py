"""The conformance suite over many seeds: `python tests/long_run.py SCENARIO... --seeds 200`.

It prints each failure with its seed, who won under each pairing of bots, and how often each kind
of ruling was made.
"""

import argparse
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from support.conformance import bots_for, check_game

from hexledger.events import GameEnded, Ruling


def check(scenario, seed, probes):
    with TemporaryDirectory() as folder:
        try:
            events = check_game(scenario, seed, Path(folder), probes=probes)
        except Exception:  # noqa: BLE001  One failure must not hide the rest.
            print(f"{scenario}, seed {seed} fails:\n{traceback.format_exc()}", flush=True)
            return None
    bots = ", ".join(" ".join(it) for it in bots_for(events[0].setup.sides, seed).items())
    winner = [it.winner for it in events if isinstance(it, GameEnded)][-1]
    return f"{bots}: {winner or 'drawn'}", Counter(it.kind for it in events if type(it) is Ruling)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="+", metavar="SCENARIO")
    parser.add_argument("--seeds", type=int, default=200, help="for each scenario")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--probes", type=int, default=4, help="questions a game to examine")
    parser.add_argument("--jobs", type=int)
    args, failures = parser.parse_args(), 0
    seeds = range(args.first, args.first + args.seeds)
    for scenario in args.scenarios:
        with ProcessPoolExecutor(args.jobs) as pool:
            runs = [pool.submit(check, scenario, seed, args.probes) for seed in seeds]
        passed = [result for run in runs if (result := run.result())]
        failures += len(seeds) - len(passed)
        print(f"{scenario}: {len(passed)} of {len(seeds)} seeds pass")
        for pairing, count in sorted(Counter(pairing for pairing, _ in passed).items()):
            print(f"  {pairing} {count}")
        kinds = sum((kinds for _, kinds in passed), Counter())
        print("  " + ", ".join(f"{kind} {count}" for kind, count in sorted(kinds.items())))
    raise SystemExit(bool(failures))


if __name__ == "__main__":
    main()
