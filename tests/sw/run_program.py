#!/usr/bin/env python3
"""Compiles and runs test programs, and compares what they do with their header comment.

The header is the run of `//` lines at the top of a file. These lines count, and others are prose:

  // cc: -O0 -DN=3 other.c      arguments for `weft cc`; each such line is one build
  // run: --system pair-5w      arguments for `weft run`; each such line is run for each build
  // engines: rtl check         each run is made on each of these (default: model check)
  // stdin: text                one line of standard input
  // stdin-file: path           or all of it
  // stdout: text               one line of standard output, which must match in full
  // stderr: text               text that standard error must contain
  // status: 121                the exit status (default: 0)
  // stats: /links/0/tokens > 5 a comparison of a value in the --stats file with a number
  // same: {tmp}/a.bin b.bin    two files that must be equal afterwards

Paths start at the program's directory, and {tmp} is a directory for this test alone.
"""

import argparse
import difflib
import itertools
import json
import operator
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

KEYS = ["cc", "run", "engines", "stdin", "stdin-file", "stdout", "stderr", "status", "stats", "same"]
SETTING = re.compile(r"// ([a-z-]+):(?: (.*))?")
COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}

Header = dict[str, list[str]]


class Failure(Exception):
    pass


def read_header(program: Path) -> Header:
    header: Header = {key: [] for key in KEYS}
    lines = program.read_text(encoding="utf-8").splitlines()
    for line in itertools.takewhile(lambda line: line.startswith("//"), lines):
        if setting := SETTING.fullmatch(line):
            if setting[1] not in header:
                raise Failure(f"unknown key in the header: {line}")
            header[setting[1]].append(setting[2] or "")
    if not (header["stdout"] or header["status"]):
        raise Failure("the header expects nothing: give stdout or status")
    return header


def as_text(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


class ProgramTest:
    def __init__(self, weft: Path, program: Path, scratch: Path) -> None:
        self.weft = weft
        self.program = program
        self.scratch = scratch
        self.header = read_header(program)
        self.elf = str(scratch / "app.elf")
        self.stats = scratch / "stats.json"

    def run(self, only_engine: str | None, flags: str | None) -> None:
        engines = " ".join(self.header["engines"]).split() or ["model", "check"]
        engines = [engine for engine in engines if only_engine in (None, engine)]
        if not engines:
            raise Failure(f"its header names no run on the engine {only_engine}")
        for build in self.header["cc"] or [""]:
            rule = [f"--flags={flags}"] if flags else []
            built = self.call(["cc", *rule, *self.words(build), self.program.name, "-o", self.elf])
            if built.returncode != 0:
                raise Failure(f"weft cc {build}\n{built.stderr.decode()}")
            for options, engine in itertools.product(self.header["run"] or [""], engines):
                arguments = ["run", self.elf, "--engine", engine, "--stats", str(self.stats)]
                result = self.call([*arguments, *self.words(options)])
                if problems := self.problems(result):
                    title = f"weft cc {build}; weft run --engine {engine} {options}"
                    raise Failure(as_text([title, *problems]) + result.stderr.decode())

    def words(self, line: str) -> list[str]:
        return [word.replace("{tmp}", str(self.scratch)) for word in shlex.split(line)]

    def read(self, path: str) -> bytes:
        return (self.program.parent / path).read_bytes()

    def call(self, arguments: list[str]) -> subprocess.CompletedProcess[bytes]:
        files = self.header["stdin-file"]
        return subprocess.run(
            [self.weft, *arguments],
            input=as_text(self.header["stdin"]).encode() + b"".join(map(self.read, files)),
            cwd=self.program.parent,
            capture_output=True,
            check=False,
        )

    def problems(self, result: subprocess.CompletedProcess[bytes]) -> list[str]:
        status = int(self.header["status"][0]) if self.header["status"] else 0
        found = [] if result.returncode == status else [f"status {result.returncode}, not {status}"]
        expected, printed = as_text(self.header["stdout"]), result.stdout.decode(errors="replace")
        found += difflib.unified_diff(expected.split("\n"), printed.split("\n"), "expected", "printed", lineterm="")
        errors = result.stderr.decode()
        found += [f"stderr lacks: {text}" for text in self.header["stderr"] if text not in errors]
        if found:
            return found
        found += [f"not true: {line}" for line in self.header["stats"] if not self.holds(line)]
        for first, second in map(self.words, self.header["same"]):
            if self.read(first) != self.read(second):
                found.append(f"{first} and {second} differ")
        return found

    def holds(self, comparison: str) -> bool:
        pointer, relation, number = comparison.split()
        value = json.loads(self.stats.read_text(encoding="utf-8"))
        for step in pointer.split("/")[1:]:
            value = value[int(step) if isinstance(value, list) else step]
        return bool(COMPARISONS[relation](value, float(number)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", nargs="+", type=Path)
    parser.add_argument("--weft", type=Path, default=Path(__file__).parents[2] / "build/bin/weft")
    parser.add_argument("--engine", help="make only the runs on this engine")
    parser.add_argument("--flags", help="the flag rule of builds that name none")
    options = parser.parse_args()
    failures = 0
    for program in options.programs:
        try:
            with tempfile.TemporaryDirectory() as scratch:
                test = ProgramTest(options.weft.resolve(), program.resolve(), Path(scratch))
                test.run(options.engine, options.flags)
            print(f"passed: {program}")
        except Failure as failure:
            failures += 1
            print(f"FAILED: {program}: {failure}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
