"""Counts the faults, planted one at a time in the RTL of a node, that the tests catch."""

import argparse
import json
import math
import os
import re
import shutil
import string
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path

import mutants

# A fault can keep a test from ending. Processor time is the same on a busy machine.
SLOWDOWN_OF_A_HANG = 4
# Of catching a fault, however often a test has failed to. So the quickest are always tried early.
LEAST_CHANCE = 0.01
# By the start of a test's name: the directories of the RTL that its bench holds. Others run whole nodes.
BENCH_PARTS = {
    "core_tests:": ("cells", "core"),
    "fabric_rtl_tests:": ("cells", "link", "switch"),
}
FORMAL = Path("tb/formal")
# A proof that is merely left undecided has found nothing.
REFUTED = re.compile(rb"fails in cycle|not reached in")


@dataclass
class Test:
    name: str
    command: list[str]
    directory: str
    seconds: float = math.inf  # of processor time, with no fault on

    def holds(self, file: Path) -> bool:
        return all(str(file.parent) in parts for start, parts in BENCH_PARTS.items() if self.name.startswith(start))

    def run(self, rtl: Path, fault: int) -> tuple[bool, float, bytes]:
        """Gives whether it passed, its processor time and its output."""
        return self.run_in(self.directory, rtl, fault)

    def run_in(self, directory: str, rtl: Path, fault: int) -> tuple[bool, float, bytes]:
        limit = math.ceil(SLOWDOWN_OF_A_HANG * self.seconds) + 1 if fault else "unlimited"
        environment = {**os.environ, "WEFT_RTL": str(rtl.resolve()), "WEFT_MUTANT": str(fault)}
        with tempfile.TemporaryFile() as output:
            command = ["prlimit", "--core=0", f"--cpu={limit}", *self.command]
            process = subprocess.Popen(
                command, cwd=directory, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
            _, process.returncode, usage = os.wait4(process.pid, 0)
            output.seek(0)
            return process.returncode == 0, usage.ru_utime + usage.ru_stime, output.read()


@dataclass
class Proof(Test):
    modules: set[str] = field(default_factory=set)

    def holds(self, file: Path) -> bool:
        return file.stem in self.modules

    def run(self, rtl: Path, fault: int) -> tuple[bool, float, bytes]:
        with tempfile.TemporaryDirectory(dir=self.directory) as checkout:
            mutants.copy_with_one_on(rtl, fault, Path(checkout, "rtl"))
            shutil.copytree(FORMAL, checkout / FORMAL)
            passed, seconds, output = self.run_in(checkout, rtl, fault)
        return passed or (fault != 0 and not REFUTED.search(output)), seconds, output


class Hunt:
    """Tries first the tests that have caught most, for their time, in the fault's file and directory."""

    def __init__(self, tests: list[Test], rtl: Path) -> None:
        self.tests = tests
        self.rtl = rtl
        self.tries: Counter[tuple[Path, str]] = Counter()
        self.catches: Counter[tuple[Path, str]] = Counter()

    def seconds_for_a_catch(self, test: Test, file: Path) -> float:
        chance = 0.05
        for place in (file.parent, file):
            chance = (self.catches[place, test.name] + chance) / (self.tries[place, test.name] + 1)
        return test.seconds / max(chance, LEAST_CHANCE)

    def order(self, file: Path) -> list[Test]:
        costs = [(self.seconds_for_a_catch(test, file), test) for test in self.tests if test.holds(file)]
        # What some seeds of a random program have missed, the next is likely to miss too.
        earlier: Counter[str] = Counter()
        weighed = []
        for seconds, test in sorted(costs, key=itemgetter(0)):
            kind = test.name.rstrip(string.digits)
            earlier[kind] += 1
            weighed.append((seconds * earlier[kind], test))
        return [test for _, test in sorted(weighed, key=itemgetter(0))]

    def catcher(self, number: int, mutant: mutants.Mutant) -> Test | None:
        file = Path(mutant.file)
        for test in self.order(file):
            places = [(file.parent, test.name), (file, test.name)]
            self.tries.update(places)
            if not test.run(self.rtl, number)[0]:
                self.catches.update(places)
                return test
        return None


def list_tests(build: str, wanted: str, unwanted: str) -> list[Test]:
    command = ["ctest", "--test-dir", build, "--show-only=json-v1", "-R", wanted, "-E", unwanted]
    entries = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)["tests"]
    if not entries:
        raise SystemExit(f"{build} has no test that matches {wanted}")
    return [Test(entry["name"], entry["command"], build) for entry in entries]


def random_programs(name: str, count: str, command: str) -> list[Test]:
    return [Test(f"{name} {seed}", [*command.split(), str(seed)], ".") for seed in range(1, int(count) + 1)]


def modules_in(file: Path, sources: dict[str, Path]) -> set[str]:
    """Those that a file instantiates, and all below them."""
    names = set(re.findall(r"^ +(\w+) +[#\w]", file.read_text(), re.MULTILINE)) & sources.keys()
    return names.union(*(modules_in(sources[name], sources) for name in names))


def list_proofs(options: str, scratch: Path) -> list[Test]:
    sources = {path.stem: path for root in (Path("rtl"), FORMAL) for path in root.rglob("*.sv")}
    prove = [sys.executable, str(Path(__file__).resolve().with_name("prove.py")), *options.split()]
    return [
        Proof(job.stem, [*prove, str(job), "graphs"], str(scratch), modules=modules_in(job, sources))
        for job in sorted(FORMAL.glob("*_proof.sv"))
    ]


def explanation(mutant: mutants.Mutant, explained: list[dict[str, str]]) -> str:
    for entry in explained:
        if entry["file"] == mutant.file and entry["as"] == " ".join(mutant.changed.split()):
            return entry["reason"]
    return "NOT EXPLAINED"


def hunt(arguments: argparse.Namespace, planted: list[mutants.Mutant], rtl: Path) -> None:
    tests = [test for build, wanted in arguments.ctest for test in list_tests(build, wanted, arguments.exclude)]
    tests += [test for kind in arguments.random for test in random_programs(*kind)]
    tests += list_proofs(arguments.prove, arguments.output)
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
    step.add_argument("--random", nargs=3, action="append", metavar=("NAME", "SEEDS", "COMMAND"), required=True)
    step.add_argument("--prove", metavar="OPTIONS", required=True, help="for prove.py")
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
