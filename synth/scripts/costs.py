"""Prints what each optional unit costs in LUT4, and what one more of each resource does.

A node has four parts. Each figure maps only the parts that its keys change, with ports in place
of the others, and takes the difference from the same parts of the minimal node.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from netlist import Netlist

CORE, RESOURCES, CHANNELS, FABRIC = PARTS = ("weft_core", "weft_resources", "weft_channels", "weft_fabric")

Keys = dict[str, int | str | list[str]]

BASE: Keys = {"board": "ulx3s-25f-minimal"}
SWITCH: Keys = {"switch": True, "links": 0, "processor_links": 1}


@dataclass
class Row:
    name: str
    parts: list[str]
    after: Keys
    count: int = 1  # how many more `after` has. Several at once even out the mapper's noise.
    before: Keys = field(default_factory=dict)


def port_rows(width: int, base_count: int, count: int) -> list[Row]:
    more: Keys = {f"ports_{width}": base_count + count}
    plain_before = ["1A", "1B", "1C", "1D"]
    return [
        Row(f"A plain {width}-bit port", [RESOURCES], more, count),
        Row(f"A serialising {width}-bit port", [RESOURCES], more | {"plain_ports": plain_before}, count),
    ]


ROWS = [
    Row("`burst`", [CORE], {"burst": True}),
    Row("`divider`", [CORE], {"divider": True}),
    Row("`crc`", [CORE], {"crc": True}),
    Row("`fpu`", [CORE], {"fpu": True}),
    Row("`memory_server`", [CHANNELS], {"memory_server": True}),
    Row("`switch`", [FABRIC], SWITCH),
    Row("A thread", [CORE, RESOURCES, CHANNELS], {"threads": 8}, 4),
    Row("A channel end", [RESOURCES, CHANNELS], {"chanends": 32}, 26),
    Row("A timer", [RESOURCES], {"timers": 10}, 8),
    Row("A synchroniser", [RESOURCES], {"synchronisers": 7}, 6),
    Row("A lock", [RESOURCES], {"locks": 4}, 3),
    Row("A clock block", [RESOURCES], {"clock_blocks": 6}, 5),
    *port_rows(1, 4, 4),
    *port_rows(8, 0, 2),
    *port_rows(32, 0, 1),
    Row("A processor link", [CHANNELS, FABRIC], {"processor_links": 4}, 3, SWITCH),
    Row("A link", [FABRIC], {"links": 2}, 2, SWITCH),
]

# The lines of a [[node]], and the one part of it that is mapped.
Design = tuple[str, str]


def design_of(keys: Keys, part: str) -> Design:
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in (BASE | keys).items()), part


def pairs_of(row: Row) -> list[tuple[Design, Design]]:
    return [(design_of(row.before, part), design_of(row.before | row.after, part)) for part in row.parts]


def luts_of(design: Design, weft: Path, yosys: str, directory: Path) -> int:
    node, part = design
    directory.mkdir(parents=True)
    system = directory / "system.toml"
    system.write_text(f'format = 1\n[[node]]\n{node}[board]\nbase = "ulx3s-25f"\n', encoding="utf-8")
    subprocess.run([weft, "synth", system, "--stop-after", "sources", "-o", directory], check=True)
    work = directory / "weft-work"
    others = [other for other in PARTS if other != part]
    reading, mapping = (work / "mapping.ys").read_text(encoding="utf-8").split("\n", 1)
    reading = reading.replace("--top weft_board", "--top weft_system")  # A board would trim ports with no pins.
    reading += "".join(f" --blackboxed-module {other}" for other in others)
    removal = "expose -evert" + "".join(f" t:{other}" for other in others)
    (work / "part.ys").write_text(f"{reading}\n{removal}\n{mapping}", encoding="utf-8")
    timing = subprocess.check_output([sys.executable, "synth/scripts/block_ram_timing.py"], cwd=work)
    (work / "block_ram_timing.v").write_bytes(timing)
    subprocess.run([yosys, "-q", "-l", "yosys.log", "-s", "part.ys"], cwd=work, check=True)
    luts = sum(module["lut4"] for module in Netlist(work / "netlist.json").area().values())
    print(f"{part} with {', '.join(node.splitlines())}: {luts}", file=sys.stderr)
    return luts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weft", type=Path)
    parser.add_argument("directory", type=Path, help="is emptied, and then holds each design")
    parser.add_argument("--yosys", required=True)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--rows", default="", help="a regular expression for their names")
    arguments = parser.parse_args()
    yosys = str(Path(shutil.which(arguments.yosys) or arguments.yosys).absolute())
    rows = [row for row in ROWS if re.search(arguments.rows, row.name)]
    designs = sorted({design for row in rows for pair in pairs_of(row) for design in pair})

    def measure(design: Design) -> int:
        return luts_of(design, arguments.weft, yosys, arguments.directory / str(designs.index(design)))

    shutil.rmtree(arguments.directory, ignore_errors=True)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        luts = dict(zip(designs, pool.map(measure, designs), strict=True))
    print("| One more | LUT4 |\n|---|---|")
    for row in rows:
        growth = sum(luts[after] - luts[before] for before, after in pairs_of(row))
        print(f"| {row.name} | {growth / row.count:,.0f} |")


if __name__ == "__main__":
    main()
