"""Counts the faults, planted one at a time in the RTL of a node, that the tests catch."""

import argparse
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import mutants

# A fault can keep a run from ending, and the tests then fail by their time limit.
SECONDS_FOR_A_TEST = 300


def first_failure(tests: list[str], rtl: Path, number: int) -> str | None:
    environment = {**os.environ, "WEFT_RTL": str(rtl.resolve()), "WEFT_MUTANT": str(number)}
    for test in tests:
        # Only the run with no fault has nodes to build.
        limit = ["timeout", str(SECONDS_FOR_A_TEST)] if number != 0 else []
        result = subprocess.run([*limit, *shlex.split(test)], env=environment, capture_output=True, check=False)
        if result.returncode != 0:
            if number == 0:
                sys.stderr.buffer.write(result.stdout + result.stderr)
            return test
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--count", type=int, required=True)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--jobs", type=int, required=True)
    parser.add_argument("tests", nargs="+", help="commands, quickest first")
    arguments = parser.parse_args()

    planted = mutants.choose_mutants(Path("rtl"), arguments.count, arguments.seed)
    rtl = arguments.output / "rtl"
    mutants.plant(Path("rtl"), planted, rtl)
    if failed := first_failure(arguments.tests, rtl, 0):
        raise SystemExit(f"with no fault on, this fails: {failed}")

    survivors = []
    with ThreadPoolExecutor(arguments.jobs) as pool:
        numbers = range(1, len(planted) + 1)
        for number, catcher in enumerate(pool.map(lambda n: first_failure(arguments.tests, rtl, n), numbers), 1):
            verdict = f"caught by {Path(shlex.split(catcher)[0]).name}" if catcher else "SURVIVES"
            print(f"{number}/{len(planted)} {planted[number - 1]}: {verdict}", flush=True)
            if not catcher:
                survivors.append(f"WEFT_MUTANT={number} {planted[number - 1]}\n")
    (arguments.output / "survivors.txt").write_text("".join(survivors))
    caught = len(planted) - len(survivors)
    print(f"{caught} of {len(planted)} caught ({caught / len(planted):.0%}); see {arguments.output}/survivors.txt")


if __name__ == "__main__":
    main()
