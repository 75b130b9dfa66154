"""Runs csmith's random C programs on Weft, and compares their checksums with the host's.

The host's compiler is the reference, with Weft's 32-bit long and unsigned char. A program that is too large for RAM,
or runs too long, does not count. The compiler's options and the flag rule change with the seed.
"""

import argparse
import itertools
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HEADERS = "-I/usr/include/csmith"
GENERATOR_OPTIONS = ("--no-argc", "--max-funcs", "4")  # with more functions, many programs outgrow RAM
# The two lists' lengths have no common factor, so every combination comes up.
BUILDS = ("-O0", "-Og -g", "-O1", "-O2", "-O2 -g", "-O3", "-Os", "-Oz", "-O2 -flto", "-Os -flto -g")
RULES = ("late", "full", "half", "quarter", "all", "none", "random")
HOST_COMPILER = ("gcc", "-m32", "-funsigned-char", "-w", HEADERS)
# Many programs never end. A limit on CPU time finds them quickly however busy the machine is.
HOST_TIMER = """
#include <sys/time.h>
__attribute__((constructor)) static void limit_time(void) {
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = 30000}, 0);
}
"""
CYCLE_LIMIT = 1_000_000
MODEL_CYCLE_LIMIT = 300_000_000
CYCLE_LIMIT_STATUS = 124
AGREED = "agreed"
AGREED_ON_MODEL = "long and agreed on the model"
TOO_LONG = "over the cycle limit"
FAILED = "failed"


def run(directory: Path, *command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=directory, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)


def is_misaligned(directory: Path) -> bool:
    """csmith can point into a packed structure. That is undefined, and XS1 traps where x86 does not."""
    run(directory, *HOST_COMPILER, "-fsanitize=alignment", "test.c", "-o", "checked").check_returncode()
    return "misaligned address" in run(directory, directory / "checked").stderr


def compare(seed: int, directory: Path, weft: Path, engine: str) -> tuple[str, str]:
    """Returns the outcome, and for a failure what went wrong."""
    run(directory, "csmith", "--seed", str(seed), *GENERATOR_OPTIONS, "--output", "test.c").check_returncode()
    if seed % 3 != 0:
        # Static variables let the optimiser work much of a program out beforehand, so most programs lose them.
        source = directory / "test.c"
        source.write_text(source.read_text(encoding="utf-8").replace("\nstatic ", "\n"), encoding="utf-8")
    (directory / "timer.h").write_text(HOST_TIMER, encoding="utf-8")
    run(directory, *HOST_COMPILER, "-include", "timer.h", "test.c", "-o", "host").check_returncode()
    expected = run(directory, directory / "host")
    if expected.returncode == -signal.SIGVTALRM:
        return "endless on the host", ""
    expected.check_returncode()

    options = [*BUILDS[seed % len(BUILDS)].split(), f"--flags={RULES[seed % len(RULES)]}"]
    built = run(directory, weft, "cc", *options, "-w", HEADERS, "test.c", "-o", "test.elf")
    if "too large for" in built.stderr:
        return "too large", ""
    if built.returncode != 0:
        return FAILED, f"with {options}\n{built.stderr}"

    # A long program goes on to the model, so that a wrongly compiled loop is not taken for one.
    for name, cycles, outcome in ((engine, CYCLE_LIMIT, AGREED), ("model", MODEL_CYCLE_LIMIT, AGREED_ON_MODEL)):
        actual = run(directory, weft, "run", "test.elf", "--engine", name, "--max-cycles", str(cycles))
        if actual.returncode == CYCLE_LIMIT_STATUS:
            continue
        if (actual.returncode, actual.stdout) != (0, expected.stdout):
            if is_misaligned(directory):
                return "misaligned on the host too", ""
            return FAILED, f"with {options}, Weft printed {actual.stdout!r}, not {expected.stdout!r}\n{actual.stderr}"
        return outcome, ""
    return TOO_LONG, ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weft", type=Path, required=True)
    parser.add_argument("--programs", type=int, default=500, help="how many must fit and finish")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--engine", default="check")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--keep", type=Path, required=True, help="where to leave the programs that fail")
    arguments = parser.parse_args()
    if arguments.programs < 1:
        parser.error("--programs must be at least 1")

    def try_seed(seed: int) -> str:
        with tempfile.TemporaryDirectory() as directory:
            outcome, details = compare(seed, Path(directory), arguments.weft.resolve(), arguments.engine)
            if outcome == FAILED:
                kept = shutil.copytree(directory, arguments.keep / str(seed), dirs_exist_ok=True)
                print(f"{kept}: {details}", flush=True)
            elif outcome == TOO_LONG:
                print(f"seed {seed} is {outcome}", flush=True)
        return outcome

    seeds = itertools.count(arguments.first_seed)
    outcomes: Counter[str] = Counter()
    with ThreadPoolExecutor(arguments.jobs) as pool:
        while (missing := arguments.programs - outcomes[AGREED] - outcomes[FAILED]) > 0:
            outcomes.update(pool.map(try_seed, itertools.islice(seeds, min(missing, 25 * arguments.jobs))))
            print(", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common()), flush=True)
    return 1 if outcomes[FAILED] else 0


if __name__ == "__main__":
    sys.exit(main())
