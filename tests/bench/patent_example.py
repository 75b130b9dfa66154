"""Runs the example programs of JP5573038B2 on the RTL, and prints what issues in each cycle.

Beside each run is what the patent's text says of that figure, carried on by the same rule.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from floating_point import SYSTEM

SOURCE = Path(__file__).resolve().parent / "float/patent.c"
EXAMPLE = re.compile(r"^example:\n(.*?)^example_end:", re.MULTILINE | re.DOTALL)
LISTED = re.compile(r"^ +(\w+): .{11} (.) (\w+)", re.MULTILINE)
RETIRED = re.compile(r"^(\d+) core 0 thread (\d) (0x\w+) ", re.MULTILINE)
EMPTY = "-"
CYCLES = 10


@dataclass(frozen=True)
class Comparison:
    title: str
    predicted: str  # a thread and a mnemonic for each cycle, with commas between
    rule: str


@dataclass(frozen=True)
class Diagram:
    figure: int  # that of the program
    threads: int
    comparisons: list[Comparison]


DIAGRAMS = [
    Diagram(
        7,
        4,
        [
            Comparison("Figure 3", "1 mov,1 fmul*,2 mov,2 fmul*,3 mov,3 fmul*,4 mov,4 fmul*,1 fadd,1 fsub", "full"),
            Comparison("Figure 8", "1 mov,1 fmul,-,2 mov,2 fmul,-,3 mov,3 fmul,-,4 mov", "none"),
        ],
    ),
    Diagram(
        10,
        1,
        [
            Comparison("With the flag", "1 fmul,1 fadd,1 fsub,1 fadd,1 fsub,1 fadd,1 fadd", "full"),
            Comparison("Figure 10", "1 fmul*,-,-,-,-,-,1 fadd*,-,-,-", "all"),
        ],
    ),
]


def run(weft: Path, diagram: Diagram, rule: str) -> list[str]:
    """Returns a cell for each cycle from the example's first instruction to its last."""
    with tempfile.TemporaryDirectory() as directory:
        elf, trace = Path(directory, "patent.elf"), Path(directory, "trace")
        options = ["-mhard-float", f"-DFIGURE={diagram.figure}", f"-DTHREADS={diagram.threads}", f"--flags={rule}"]
        subprocess.run([weft, "cc", *options, SOURCE, "-o", elf], check=True)
        subprocess.run([weft, "run", elf, "--system", SYSTEM, "--quiet", "--trace", trace], check=True)
        listing = EXAMPLE.findall(subprocess.check_output([weft, "dis", elf], text=True))[0]
        retired = RETIRED.findall(trace.read_text(encoding="utf-8"))
    # The example's only `add` is the way to write `mov`.
    names = {int(pc, 16): re.sub("^add$", "mov", name) + flag.strip() for pc, flag, name in LISTED.findall(listing)}
    # Every instruction retires equally long after it issues.
    cycles = [int(cycle) for cycle, _, pc in retired if int(pc, 16) in names]
    cells = {int(cycle): f"{int(thread) + 1} {names.get(int(pc, 16), 'other')}" for cycle, thread, pc in retired}
    return [cells.get(cycle, EMPTY) for cycle in range(min(cycles), max(cycles) + 1)]


def draw(weft: Path, diagram: Diagram) -> str:
    columns = [["Cycle", *(str(cycle + 1) for cycle in range(CYCLES)), "In all"]]
    for comparison in diagram.comparisons:
        cells = run(weft, diagram, comparison.rule)
        for title, shown, total in (
            (comparison.title, comparison.predicted.split(","), ""),
            (f"Weft, {comparison.rule}", cells, f"{len(cells)} cycles"),
        ):
            columns.append([title, *(shown + [""] * CYCLES)[:CYCLES], total])
    return "".join("".join(f"{cell:16}" for cell in line).rstrip() + "\n" for line in zip(*columns, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weft", type=Path)
    parser.add_argument("--check", type=Path, metavar="PAGE", help="fail unless this page shows the diagrams")
    arguments = parser.parse_args()
    drawings = [draw(arguments.weft, diagram) for diagram in DIAGRAMS]
    print("\n".join(drawings), end="")
    if arguments.check and not all(drawing in arguments.check.read_text(encoding="utf-8") for drawing in drawings):
        sys.exit(f"{arguments.check} does not show these diagrams")


if __name__ == "__main__":
    main()
