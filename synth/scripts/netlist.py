"""Yosys's flat ECP5 netlist, with each cell traced back to the RTL module it came from."""

import json
from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from pathlib import Path
from typing import Any

REGISTER = "TRELLIS_FF"
MEMORIES = ("DP16KD", "TRELLIS_DPR16X4")
# The LUT4s that a cell occupies, counted as nextpnr does.
LUTS = {"LUT4": 1, "CCU2C": 2, "TRELLIS_DPR16X4": 6}
BLOCKS = {REGISTER: "ff", "DP16KD": "bram", "MULT18X18D": "dsp"}


@dataclass
class Cell:
    type: str
    inputs: list[int]
    outputs: list[int]
    source: str  # the stem of the first file in its src attribute
    module: str = ""


def bits_of(cell: dict[str, Any], direction: str) -> list[int]:
    return [
        bit
        for port, bits in cell["connections"].items()
        if cell["port_directions"][port] == direction
        for bit in bits
        if isinstance(bit, int)
    ]


def instance_of(cell_name: str) -> str:
    """The instance path of a cell named like u_a.u_b.words_q.0.1 or u_a.g_b[0].x_q_TRELLIS_FF_Q."""
    path = cell_name.split(".")
    last = max((i for i, part in enumerate(path) if part.startswith("u_")), default=-1)
    return ".".join(path[: last + 1])


class Netlist:
    def __init__(self, path: Path) -> None:
        modules = json.loads(path.read_text(encoding="utf-8"))["modules"].values()
        top = next(module for module in modules if "top" in module["attributes"])
        self.cells = {
            name: Cell(
                cell["type"],
                bits_of(cell, "input"),
                bits_of(cell, "output"),
                Path(cell["attributes"].get("src", "").split(":")[0]).stem,
            )
            for name, cell in top["cells"].items()
            if "port_directions" in cell
        }
        self.signals: dict[int, str] = {}
        for name, net in sorted(top["netnames"].items(), key=lambda item: -len(item[0])):
            if "hdlname" in net["attributes"]:
                short = name.rsplit(".", 1)[-1]
                for index, bit in enumerate(net["bits"]):
                    if bit not in self.signals or not self.signals[bit].split("[")[0].endswith("_q"):
                        self.signals[bit] = f"{short}[{index}]" if len(net["bits"]) > 1 else short
        self._place_state()
        self._place_logic()

    def _place_state(self) -> None:
        """A register keeps its source file. A memory does not, but its neighbours in the instance do."""
        files: dict[str, Counter[str]] = defaultdict(Counter)
        for name, cell in self.cells.items():
            if cell.type == REGISTER and cell.source.startswith("weft"):
                cell.module = cell.source
                files[instance_of(name)][cell.source] += 1
        for name, cell in self.cells.items():
            if not cell.module and (cell.type in MEMORIES or cell.type == REGISTER):
                instance = instance_of(name)
                cell.module = max(files[instance], key=files[instance].__getitem__, default=instance)

    def _place_logic(self) -> None:
        """Mapping forgets where logic came from, so it goes with the nearest register it feeds."""
        drivers = {bit: cell for cell in self.cells.values() for bit in cell.outputs}
        pending = deque(cell for cell in self.cells.values() if cell.module)
        while pending:
            cell = pending.popleft()
            for driver in (drivers[bit] for bit in cell.inputs if bit in drivers):
                if not driver.module:
                    driver.module = cell.module
                    pending.append(driver)

    def area(self) -> dict[str, Counter[str]]:
        """lut4, ff, bram and dsp of each module, all of its instances together, largest first."""
        area: dict[str, Counter[str]] = defaultdict(Counter)
        for cell in self.cells.values():
            module = area[cell.module or "(outputs)"]
            module["lut4"] += LUTS.get(cell.type, 0)
            if cell.type in BLOCKS:
                module[BLOCKS[cell.type]] += 1
        return dict(sorted(area.items(), key=lambda item: -item[1]["lut4"]))

    def signal_of(self, cell_name: str) -> str | None:
        """The RTL's name for a memory, or for what a cell drives."""
        cell = self.cells.get(cell_name)
        if cell is None:
            return None
        if cell.type in MEMORIES:
            return cell_name.removeprefix(instance_of(cell_name)).strip(".0123456789")
        return next((self.signals[bit] for bit in cell.outputs if bit in self.signals), None)
