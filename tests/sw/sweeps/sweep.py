#!/usr/bin/env python3
"""Compares Weft's C library with the host's, by programs that sweep.h describes.

A line `// builds: FLOAT DOUBLE` in a program asks for one build with each of those macros.
The FLOAT build is made again with -mhard-float, which must change no bit of its results.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

FPU_SYSTEM = Path(__file__).parents[3] / "tb/regress/systems/float.toml"


def results_on_weft(weft: Path, flags: list[str], system: str | Path, scratch: Path) -> bytes:
    image = scratch / "sweep.elf"
    subprocess.run([weft, "cc", "-Os", *flags, "-o", image], check=True)
    command: list[str | Path] = [weft, "run", image, "--system", system, "--engine", "model"]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout


def sweep(program: Path, build: str, options: argparse.Namespace, scratch: Path) -> bool:
    print(f"== {program.name} {build}", flush=True)
    flags = [str(program), f"-D{build}", f"-DSEED={options.seed}", f"-DROUNDS={options.rounds}"]
    flags += ["-fno-builtin", "-ffp-contract=off", "-w"]
    checker = scratch / "checker"
    subprocess.run([options.compiler, "-xc", "-funsigned-char", *flags, "-lm", "-o", checker], check=True)
    results = results_on_weft(options.weft, flags, "single", scratch)
    passed = subprocess.run([checker], input=results, check=False).returncode == 0
    if build == "FLOAT":
        is_same = results_on_weft(options.weft, [*flags, "-mhard-float"], FPU_SYSTEM, scratch) == results
        print(f"With -mhard-float, the {len(results)} bytes of results {'are the same' if is_same else 'DIFFER'}")
        passed &= is_same
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", nargs="+", type=Path)
    parser.add_argument("--weft", type=Path, default=Path(__file__).parents[3] / "build/bin/weft")
    parser.add_argument("--compiler", default="gcc", help="the host's")
    parser.add_argument("--rounds", type=int, default=1, help="how many times the usual number of cases to draw")
    parser.add_argument("--seed", type=int, default=1, help="a number from 1")
    options = parser.parse_args()
    passed = True
    for program in options.programs:
        builds = re.search(r"^// builds: (.*)", program.read_text(encoding="utf-8"), re.MULTILINE)
        for build in builds[1].split() if builds else ["DOUBLE"]:
            with tempfile.TemporaryDirectory() as scratch:
                passed &= sweep(program, build, options, Path(scratch))
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
