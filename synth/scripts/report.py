"""Sums up a synthesis run: area by module, and the figures and slow paths of place and route."""

import argparse
import json
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from netlist import Netlist
from paths import TimedPath, describe_paths, timed_paths

COLUMNS = ("lut4", "ff", "bram", "dsp")
PATH_LINES_SHOWN = 12
NEARLY_CRITICAL = 1.1  # Paths are listed if they would fail at this much more than the clock rate.


@dataclass
class Route:
    """What nextpnr made of one seed."""

    directory: Path
    figures: dict[str, float]
    paths: list[TimedPath]

    @classmethod
    def read(cls, directory: Path) -> "Route":
        report = json.loads((directory / "nextpnr.json").read_text(encoding="utf-8"))
        used = {name: entry["used"] for name, entry in report["utilization"].items()}
        routed = directory / "delays.sdf"
        if (directory / "placed.json").exists():  # Weft placed it, so nextpnr packed it in an earlier run.
            log = directory.parent / "packing.log"
            paths = timed_paths(directory.parent / "packed.sdf", routed)
            mhz = 1e6 / paths[0].picoseconds
        else:
            log = directory / "nextpnr.log"
            paths = timed_paths(routed, routed)
            mhz = min(clock["achieved"] for clock in report["fmax"].values())
        # The JSON report leaves out the LUTs that form the write ports of LUT RAM.
        luts = re.findall(r"Total LUT4s:\s*(\d+)", log.read_text("utf-8"))
        figures = {
            "lut4": int(luts[0]),
            "ff": used["TRELLIS_FF"],
            "bram": used["DP16KD"],
            "dsp": used["MULT18X18D"],
            "fmax_mhz": round(mhz, 2),
        }
        return cls(directory, figures, paths)

    @property
    def mhz(self) -> float:
        return self.figures["fmax_mhz"]


def print_area(netlist: Netlist) -> int:
    """Returns the number of LUT4s."""
    area = netlist.area()
    totals = {column: sum(module[column] for module in area.values()) for column in COLUMNS}
    print(f"{'module':32}", *(f"{column:>6}" for column in COLUMNS))
    for name, counts in [*area.items(), ("total", totals)]:
        print(f"{name:32}", *(f"{counts[column]:6}" for column in COLUMNS))
    return totals["lut4"]


def check_area(arguments: argparse.Namespace) -> None:
    luts = print_area(Netlist(arguments.netlist))
    if arguments.limit is not None and luts > arguments.limit:
        sys.exit(f"The design takes {luts} LUT4s, which is {luts - arguments.limit} over the limit")


def report_routes(arguments: argparse.Namespace) -> None:
    output: Path = arguments.netlist.parent
    netlist = Netlist(arguments.netlist)
    routes = sorted(map(Route.read, arguments.routes), key=lambda route: route.mhz)
    median, best = routes[(len(routes) - 1) // 2], routes[-1]
    report = {
        "format": 1,
        **median.figures,
        "clock_mhz": arguments.mhz,
        "seeds": {route.directory.name: route.mhz for route in routes},
        "modules": netlist.area(),
    }
    (output / "report.json").write_text(json.dumps(report, indent=2) + "\n", encoding="utf-8")

    print_area(netlist)
    slowest = max(arguments.mhz, median.mhz) * NEARLY_CRITICAL
    lines = list(describe_paths(median.paths, netlist, slowest))
    (output / "paths.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    print("", *lines[:PATH_LINES_SHOWN], f"More in {output / 'paths.txt'}", "", sep="\n")
    print(", ".join(f"{name} {value}" for name, value in median.figures.items()))

    if best.mhz < arguments.mhz:
        sys.exit(f"Timing is not met: the clock is {arguments.mhz:g} MHz, and the best seed gives {best.mhz}")
    shutil.copyfile(best.directory / "routed.config", output / "routed.config")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)

    area = commands.add_parser("area", help="print the area by module, and fail above a limit")
    area.add_argument("netlist", type=Path)
    area.add_argument("--limit", type=int)
    area.set_defaults(run=check_area)

    routes = commands.add_parser("routes", help="write report.json, and pick the best seed")
    routes.add_argument("netlist", type=Path)
    routes.add_argument("routes", type=Path, nargs="+", help="a directory for each seed")
    routes.add_argument("--mhz", type=float, required=True)
    routes.set_defaults(run=report_routes)

    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
