"""The slowest path into each register, from the delays that nextpnr writes as SDF.

nextpnr shows only the one worst path. Closing timing needs the others that are nearly as bad.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from netlist import Netlist

Pin = tuple[str, str]  # cell, port

SLOWEST = r"\(-?\d+:-?\d+:(-?\d+)\)"
WIRE = re.compile(rf"\(INTERCONNECT (\S+)/(\S+) (\S+)/(\S+) {SLOWEST}")
INSTANCE = re.compile(r"\(INSTANCE (\S*)\)")
ARC = re.compile(rf"\(IOPATH (\S+) (\S+) {SLOWEST}")
SETUP = re.compile(rf"\(SETUPHOLD \(posedge (\S+)\) \(\w+ \S+\) {SLOWEST}")
CLOCK_PORTS = ("CLK", "CLKA", "CLKB", "CLK0", "WCK")
PACKED_SUFFIX = re.compile(r"\$(CCU2_COMB|DPRAM_COMB|RAMW_SLICE)\d*$")
CARRY_PORTS = ("FCO", "FCI")


@dataclass(frozen=True)
class TimedPath:
    picoseconds: int
    pins: tuple[Pin, ...]


def lines_of(sdf: Path) -> list[str]:
    return sdf.read_text(encoding="utf-8").replace("\\", "").splitlines()


def timed_paths(packed: Path, routed: Path) -> list[TimedPath]:
    """Slowest first. Cells' delays are those in the SDF of packing, and wires' those of routing.

    When nextpnr reads a packed netlist, it forgets which half of a slice each cell of a carry chain
    is in. Its later figures count the slice's delay for both halves.
    """
    arcs: dict[Pin, list[tuple[Pin, int]]] = defaultdict(list)
    launches: dict[Pin, int] = {}
    setups: dict[Pin, int] = {}
    for line in lines_of(routed):
        if wire := WIRE.search(line):
            arcs[wire[3], wire[4]].append(((wire[1], wire[2]), int(wire[5])))
    cell = ""
    for line in lines_of(packed):
        if instance := INSTANCE.search(line):
            cell = instance[1]
        elif (arc := ARC.search(line)) and arc[1] in CLOCK_PORTS:
            launches[cell, arc[2]] = int(arc[3])
        elif arc:
            arcs[cell, arc[2]].append(((cell, arc[1]), int(arc[3])))
        elif setup := SETUP.search(line):
            setups[cell, setup[1]] = int(setup[2])

    @cache
    def latest(pin: Pin) -> TimedPath | None:
        if pin in launches:
            return TimedPath(launches[pin], (pin,))
        options = [(path.picoseconds + delay, path) for before, delay in arcs[pin] if (path := latest(before))]
        if not options:
            return None
        picoseconds, path = max(options, key=lambda option: option[0])
        return TimedPath(picoseconds, (*path.pins, pin))

    paths = [TimedPath(path.picoseconds + time, path.pins) for pin, time in setups.items() if (path := latest(pin))]
    return sorted(paths, key=lambda path: -path.picoseconds)


def describe_paths(slowest_first: list[TimedPath], netlist: Netlist, mhz: float) -> Iterator[str]:
    """A line for each pair of signals that a path too slow for `mhz` joins, by pair of modules."""

    def cell_name(pin: Pin) -> str:
        return PACKED_SUFFIX.sub("", pin[0])

    def module(pin: Pin) -> str:
        cell = netlist.cells.get(cell_name(pin))
        return cell.module if cell else "?"

    def signal(pin: Pin) -> str:
        return netlist.signal_of(cell_name(pin)) or "?"

    groups: dict[tuple[str, str], dict[str, TimedPath]] = defaultdict(dict)
    for path in slowest_first:
        if path.picoseconds * mhz < 1e6:
            break
        ends = module(path.pins[0]), module(path.pins[-1])
        groups[ends].setdefault(signal(path.pins[-1]).split("[")[0], path)

    for (start, end), paths in groups.items():
        yield f"{start} -> {end}"
        for path in paths.values():
            outputs = [after for before, after in pairwise(path.pins) if before[0] == after[0]]
            luts = sum(pin[1] not in CARRY_PORTS for pin in outputs)
            named = [name for pin in outputs if (name := netlist.signal_of(cell_name(pin)))]
            route = " > ".join(dict.fromkeys([signal(path.pins[0]), *named, signal(path.pins[-1])]))
            yield f"  {path.picoseconds / 1000:5.2f} ns {luts:2} LUTs  {route} ({path.pins[-1][1]})"
