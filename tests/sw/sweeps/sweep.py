#!/usr/bin/env python3
"""Compares Weft's C library with the host's, by programs that sweep.h describes.

A line `// builds: FLOAT DOUBLE` in a program asks for one build with each of those macros.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path


def sweep(program: Path, build: str, options: argparse.Namespace, scratch: Path) -> bool:
    print(f"== {program.name} {build}", flush=True)
    flags = [str(program), f"-D{build}", f"-DSEED={options.seed}", f"-DROUNDS={options.rounds}"]
    flags += ["-fno-builtin", "-ffp-contract=off", "-w"]
    image, checker = scratch / "sweep.elf", scratch / "checker"
    subprocess.run([options.weft, "cc", "-Os", *flags, "-o", image], check=True)
    subprocess.run([options.compiler, "-xc", "-funsigned-char", *flags, "-lm", "-o", checker], check=True)
    with subprocess.Popen([options.weft, "run", image, "--engine", "model"], stdout=subprocess.PIPE) as run:
        checked = subprocess.run([checker], stdin=run.stdout, check=False)
    return run.returncode == 0 and checked.returncode == 0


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
