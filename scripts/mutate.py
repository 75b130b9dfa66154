"""Counts the faults, planted one at a time in the RTL of a node, that the tests catch."""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import mutants

# A fault can keep a test from ending. Processor time is the same on a busy machine.
SLOWDOWN_OF_A_HANG = 4
# By the start of a test's name: the directories of the RTL in which it is worth trying on a fault.
PARTS = {
    "core_tests:": ("cells", "core"),
    "fabric_rtl_tests:": ("cells", "link", "switch"),
    "instruction_tests:": ("core", "resources", "resources/channel", "system"),
    "resource_tests:": ("core", "resources", "system"),
    "programs: resources/": ("cells", "core", "resources", "system"),
    "programs: fabric/": ("cells", "link", "switch", "resources/channel", "system"),
}


@dataclass
class Test:
    name: str
    command: list[str]
    directory: str
    seconds: float = math.inf  # of processor time, with no fault on

    def holds(self, part: Path) -> bool:
        return all(str(part) in parts for start, parts in PARTS.items() if self.name.startswith(start))

    def run(self, rtl: Path, fault: int) -> tuple[bool, float, bytes]:
        """Gives whether it passed, its processor time and its output."""
        limit = math.ceil(SLOWDOWN_OF_A_HANG * self.seconds) + 1 if fault else "unlimited"
        environment = {**os.environ, "WEFT_RTL": str(rtl.resolve()), "WEFT_MUTANT": str(fault)}
        with tempfile.TemporaryFile() as output:
            command = ["prlimit", "--core=0", f"--cpu={limit}", *self.command]
            process = subprocess.Popen(
                command, cwd=self.directory, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
            _, process.returncode, usage = os.wait4(process.pid, 0)
            output.seek(0)
            return process.returncode == 0, usage.ru_utime + usage.ru_stime, output.read()


class Hunt:
    """Tries first the tests that have caught most, for their time, in the fault's part of the RTL."""

    def __init__(self, tests: list[Test], rtl: Path) -> None:
        self.tests = tests
        self.rtl = rtl
        self.tries: Counter[tuple[Path, str]] = Counter()
        self.catches: Counter[tuple[Path, str]] = Counter()

    def catcher(self, number: int, mutant: mutants.Mutant) -> Test | None:
        part = Path(mutant.file).parent

        def seconds_for_a_catch(test: Test) -> float:
            return test.seconds * (self.tries[part, test.name] + 1) / (self.catches[part, test.name] + 0.05)

        candidates = [test for test in self.tests if test.holds(part)]
        for test in sorted(candidates, key=seconds_for_a_catch):
            self.tries[part, test.name] += 1
            if not test.run(self.rtl, number)[0]:
                self.catches[part, test.name] += 1
                return test
        return None


def list_tests(build: str, wanted: str, unwanted: str) -> list[Test]:
    command = ["ctest", "--test-dir", build, "--show-only=json-v1", "-R", wanted, "-E", unwanted]
    entries = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)["tests"]
    if not entries:
        raise SystemExit(f"{build} has no test that matches {wanted}")
    return [Test(entry["name"], entry["command"], build) for entry in entries]


def random_programs(command: list[str], count: int) -> list[Test]:
    return [Test(f"random program {seed}", [*command, str(seed)], ".") for seed in range(1, count + 1)]


def explanation(mutant: mutants.Mutant, explained: list[dict[str, str]]) -> str:
    for entry in explained:
        if entry["file"] == mutant.file and entry["as"] == " ".join(mutant.changed.split()):
            return entry["reason"]
    return "NOT EXPLAINED"


def hunt(arguments: argparse.Namespace, planted: list[mutants.Mutant], rtl: Path) -> None:
    tests = [test for build, wanted in arguments.ctest for test in list_tests(build, wanted, arguments.exclude)]
    tests += random_programs(arguments.random.split(), arguments.programs)
    explained = tomllib.loads(arguments.explained.read_text()).get("survivor", [])
    numbers = arguments.only or range(1, len(planted) + 1)
    if not all(1 <= number <= len(planted) for number in numbers):
        raise SystemExit(f"the faults are numbered from 1 to {len(planted)}")

    survivors = []
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for test, (passed, seconds, output) in zip(tests, pool.map(lambda test: test.run(rtl, 0), tests), strict=True):
            if not passed:
                sys.stderr.buffer.write(output)
                raise SystemExit(f"with no fault on, this fails: {test.name}")
            test.seconds = seconds
        print(f"{len(tests)} tests pass with no fault on, in {sum(test.seconds for test in tests):.0f} s", flush=True)

        hunter = Hunt(tests, rtl)
        catchers = pool.map(lambda number: hunter.catcher(number, planted[number - 1]), numbers)
        for number, catcher in zip(numbers, catchers, strict=True):
            mutant = planted[number - 1]
            verdict = f"caught by {catcher.name}" if catcher else f"SURVIVES: {explanation(mutant, explained)}"
            print(f"{number} {mutant}: {verdict}", flush=True)
            if not catcher:
                survivors.append(f"{number} {mutant}: {explanation(mutant, explained)}\n")
    report = arguments.output / "survivors.txt"
    report.write_text("".join(survivors))
    caught = len(numbers) - len(survivors)
    print(f"{caught} of {len(numbers)} caught ({caught / len(numbers):.1%}); see {report}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--count", type=int, required=True)
    parser.add_argument("--seed", type=int, required=True)
    steps = parser.add_subparsers(dest="step", required=True)
    steps.add_parser("plant", help="write the faulty RTL")
    step = steps.add_parser("hunt", help="run the tests with each fault on")
    step.add_argument("--ctest", nargs=2, action="append", metavar=("BUILD", "REGEX"), required=True)
    step.add_argument("--exclude", metavar="REGEX", required=True)
    step.add_argument("--random", required=True, help="a command that takes a seed")
    step.add_argument("--programs", type=int, required=True)
    step.add_argument("--explained", type=Path, required=True)
    step.add_argument("--only", type=int, nargs="*", help="the numbers of the faults to try")
    step.add_argument("--jobs", type=int, required=True)
    arguments = parser.parse_args()
    if arguments.count < 1:
        parser.error("--count must be at least 1")

    planted = mutants.choose_mutants(Path("rtl"), arguments.count, arguments.seed)
    rtl = arguments.output / "rtl"
    if arguments.step == "plant":
        mutants.plant(Path("rtl"), planted, rtl)
    else:
        hunt(arguments, planted, rtl)


if __name__ == "__main__":
    main()
