"""Writes report.json from what nextpnr-ice40 left in a directory."""

import json
import re
import sys
from pathlib import Path


def main() -> None:
    directory = Path(sys.argv[1])
    routed = json.loads((directory / "nextpnr.json").read_text(encoding="utf-8"))
    log = (directory / "nextpnr.log").read_text(encoding="utf-8")
    # A logic cell is a LUT and a flip-flop, and only the log says how many of the latter are used.
    flip_flops = re.findall(r"(\d+) LCs used as (?:LUT4 and DFF|DFF only)", log)
    figures = {
        "lut4": routed["utilization"]["ICESTORM_LC"]["used"],
        "ff": sum(map(int, flip_flops)),
        "bram": routed["utilization"]["ICESTORM_RAM"]["used"],
        "dsp": routed["utilization"]["ICESTORM_DSP"]["used"],
        "fmax_mhz": round(min(clock["achieved"] for clock in routed["fmax"].values()), 2),
    }
    report = json.dumps({"format": 1, **figures}, indent=2)
    (directory / "report.json").write_text(report + "\n", encoding="utf-8")
    print(", ".join(f"{name} {value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
