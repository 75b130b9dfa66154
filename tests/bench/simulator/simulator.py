"""Measures the speed of each engine, and how the RTL's time and memory grow with the nodes."""

import argparse
import json
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
CYCLE_LIMIT = 124
CYCLES = {"model": 200_000_000, "rtl": 1_000_000, "check": 1_000_000}


@dataclass(frozen=True)
class Measurement:
    stats: dict[str, int]
    cpu_seconds: float
    wall_seconds: float
    megabytes: float


class Bench:
    def __init__(self, weft: Path, scratch: Path) -> None:
        self.weft = weft
        self.elf = scratch / "app.elf"
        self.stats = scratch / "stats.json"

    def compile(self, source: str) -> None:
        subprocess.run([self.weft, "cc", "-O2", ROOT / source, "-o", self.elf], check=True)

    def measure(self, options: list[str], status: int) -> Measurement:
        command = [str(self.weft), "run", str(self.elf), "--stats", str(self.stats), *options]
        start = time.monotonic()
        with tempfile.TemporaryFile("w+") as log:
            process = subprocess.Popen(command, stdout=log, stderr=log)
            _, ending, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(ending)
            if process.returncode != status:
                log.seek(0)
                raise SystemExit(f"{' '.join(command)} failed:\n{log.read()}")
        return Measurement(
            json.loads(self.stats.read_text(encoding="utf-8")),
            usage.ru_utime + usage.ru_stime,
            time.monotonic() - start,
            usage.ru_maxrss / 1024,
        )

    def engines(self) -> None:
        self.compile("tests/bench/simulator/busy.c")
        print("One core, eight busy threads; in each second of CPU time")
        print(f"{'engine':>10}{'cycles':>14}{'instructions':>14}")
        for engine, cycles in CYCLES.items():
            run = self.measure(["--engine", engine, "--max-cycles", str(cycles)], CYCLE_LIMIT)
            rates = (run.stats[count] / run.cpu_seconds for count in ("cycles", "instructions"))
            print(f"{engine:>10}" + "".join(f"{rate:>14,.0f}" for rate in rates), flush=True)

        self.compile("tests/bench/simulator/all_to_all.c")
        run = self.measure(["--engine", "model", "--system", "mesh-8x8", "--max-cycles", "2000000"], CYCLE_LIMIT)
        print(f"The model on mesh-8x8, all to all: {run.stats['instructions'] / run.cpu_seconds:,.0f} instructions")

    def scale(self) -> None:
        self.compile("sw/examples/mesh/mesh.c")
        print("Neighbour exchange and a global sum, checked")
        titles = ("system", "threads", "cycles", "evaluated", "us each", "wall s", "MB")
        print("".join(f"{title:>12}" for title in titles))
        for system in ("mesh-4x4", "mesh-16x16"):
            results = []
            for jobs in sorted({1, os.cpu_count() or 1}):
                run = self.measure(["--system", system, "--jobs", str(jobs)], 0)
                results.append(run.stats)
                evaluated = run.stats["evaluated_cycles"]
                print(
                    f"{system:>12}{jobs:>12}{run.stats['cycles']:>12}{evaluated:>12}"
                    f"{1e6 * run.cpu_seconds / evaluated:>12.2f}"
                    f"{run.wall_seconds:>12.1f}{run.megabytes:>12.0f}",
                    flush=True,
                )
            if results[0] != results[-1]:
                raise SystemExit(f"{system}: the number of host threads changed the result")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weft", type=Path)
    parser.add_argument("part", choices=["engines", "scale"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.weft, Path(scratch))
        if options.part == "engines":
            bench.engines()
        else:
            bench.scale()


if __name__ == "__main__":
    main()
