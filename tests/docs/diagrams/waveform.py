"""Runs a program on the RTL, and gives its waveform by the cycle."""

import re
import subprocess
import tempfile
from bisect import bisect_right
from collections import defaultdict
from pathlib import Path

from vcd.reader import TokenKind, tokenize

PROGRAMS = Path(__file__).resolve().parent
PICOSECONDS = {"ps": 1, "ns": 1000}
PERIOD = 10_000  # of node 0's clock, in picoseconds


def unescaped(text: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda escape: chr(int(escape[1], 8)), text).strip()


class Waveform:
    """Each signal's changes, as a cycle of node 0 and a value. Numbers are in hexadecimal."""

    def __init__(self, file: Path) -> None:
        self.changes: dict[str, list[tuple[int, str]]] = {}
        by_code: dict[str, list[tuple[int, str]]] = defaultdict(list)
        scopes: list[str] = []
        unit = cycle = 0
        with file.open("rb") as stream:
            for token in tokenize(stream):
                match token.kind:
                    case TokenKind.TIMESCALE:
                        unit = int(token.timescale.magnitude) * PICOSECONDS[token.timescale.unit.value]
                    case TokenKind.SCOPE:
                        scopes.append(token.scope.ident)
                    case TokenKind.UPSCOPE:
                        scopes.pop()
                    case TokenKind.VAR:
                        self.changes[".".join([*scopes, token.var.reference])] = by_code[token.var.id_code]
                    case TokenKind.CHANGE_TIME:
                        cycle = token.time_change * unit // PERIOD
                    case TokenKind.CHANGE_SCALAR:
                        by_code[token.scalar_change.id_code].append((cycle, token.scalar_change.value))
                    case TokenKind.CHANGE_VECTOR:
                        code, value = token.vector_change
                        by_code[code].append((cycle, f"{value:X}" if isinstance(value, int) else value))
                    case TokenKind.CHANGE_STRING:
                        by_code[token.string_change.id_code].append((cycle, unescaped(token.string_change.value)))

    def at(self, signal: str, cycle: int) -> str:
        changes = self.changes[signal]
        return changes[bisect_right(changes, cycle, key=lambda change: change[0]) - 1][1]

    def during(self, signal: str, cycles: range) -> list[str]:
        return [self.at(signal, cycle) for cycle in cycles]

    def first(self, signal: str, value: str, after: int = 0) -> int:
        """The first cycle past `after` in which the signal changes to a value that starts like this one."""
        for cycle, changed in self.changes[signal]:
            if cycle > after and changed.startswith(value):
                return cycle
        raise SystemExit(f"{signal} never becomes {value} after cycle {after}")


def record(weft: Path, program: str, system: str, groups: str, *cc_options: str) -> Waveform:
    with tempfile.TemporaryDirectory() as directory:
        elf, vcd = Path(directory, "program.elf"), Path(directory, "run.vcd")
        subprocess.run([weft, "cc", *cc_options, program, "-o", elf], cwd=PROGRAMS, check=True)
        options = ["--quiet", "--system", system, "--wave-nodes", "0", "--wave-signals", groups]
        subprocess.run([weft, "run", elf, "--wave", vcd, *options], cwd=PROGRAMS, check=True)
        return Waveform(vcd)
