"""Measure hexledger against its peers. docs/performance.md explains each row."""

import argparse
import json
from pathlib import Path
from tempfile import TemporaryDirectory

import movement
import odds
import page
import selfplay
import sight
import storage
from measure import Plan

FAMILIES = (storage, movement, sight, odds, selfplay, page)
BENCHMARKS = {it.name: it for family in FAMILIES for it in family.BENCHMARKS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument("--json", action="store_true", help="print {name: ratio}")
    parser.add_argument("--rounds", type=int, default=5, help="at least 5, the default")
    parser.add_argument("--events", type=int, default=100_000, help="fewer, for a quick look")
    parser.add_argument("--folder", type=Path, help="where to write, if not the temporary folder")
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in BENCHMARKS]:
        parser.error(f"there is no benchmark {unknown[0]!r}; choose from {', '.join(BENCHMARKS)}")
    if args.rounds < 5 or args.events < 1:
        parser.error("a ratio takes at least five rounds and one event")

    ratios = {}
    for name in args.names or BENCHMARKS:
        benchmark = BENCHMARKS[name]
        with TemporaryDirectory(dir=args.folder) as folder:
            result = benchmark.run(Plan(Path(folder), args.rounds, args.events))
        ratios[name] = round(result.ratio, 3)
        if not args.json:
            verdict = "met" if result.ratio >= benchmark.target else "short"
            print(
                f"{name:20}{result.ratio:7.2f}x  target {benchmark.target:<4g} {verdict:6}"
                f"{result.ours:9.2f} against {result.peer:.2f} {result.unit}",
                flush=True,
            )
    if args.json:
        print(json.dumps(ratios))


if __name__ == "__main__":
    main()
