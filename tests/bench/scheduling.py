"""Measures instructions per cycle on the RTL for each number of threads, class and flag rule."""

import argparse
import json
import os
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, geometric_mean

HERE = Path(__file__).resolve().parent
PROGRAMS = sorted(path.stem for path in HERE.glob("*.c"))
APART = ("divide", "channels")  # bound by the divider and by waiting, so left out of the mean
MEAN = [name for name in PROGRAMS if name not in APART]
THREADS = (1, 2, 4, 8)
TIMED = "timed"  # Flags do not affect timed threads, so they are one more column.
RULES = ("late", "full", "half", "quarter", "all", "none", TIMED)
CAUSES = ("branch", "load", "multiply", "divide", "fetch", "resource", "idle")

CHART = """
set terminal svg size 640,400 font "sans,12" background "white"
set title "Instructions per cycle (geometric mean of the benchmark)"
set xlabel "Threads"
set yrange [0:1.05]
set grid ytics
set key outside right top
set style data histograms
set style histogram clustered gap 1
set style fill solid 0.9
"""


@dataclass(frozen=True)
class Case:
    program: str
    threads: int
    rule: str


@dataclass(frozen=True)
class Result:
    cycles: int
    per_cycle: float
    lost: dict[str, float]  # the share of all slots, by cause


def measure(weft: Path, case: Case, system: Path = HERE / "core.toml", machine: str = "-msoft-float") -> Result:
    with tempfile.TemporaryDirectory() as directory:
        elf, stats = Path(directory, "bench.elf"), Path(directory, "stats.json")
        options = [machine, f"-DTHREADS={case.threads}"]
        options += ["-DBURST=0"] if case.rule == TIMED else [f"--flags={case.rule}"]
        subprocess.run([weft, "cc", "-O2", *options, HERE / f"{case.program}.c", "-o", elf], check=True)
        command = [weft, "run", elf, "--system", system, "--engine", "rtl", "--stats", stats]
        run = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False)
        if run.returncode != 0:
            raise SystemExit(f"{case} failed:\n{run.stdout}{run.stderr}")
        window = json.loads(stats.read_text(encoding="utf-8"))["cores"][0]["window"]
    cycles = window["cycles"]
    lost = {cause: window["slots"][cause] / cycles for cause in CAUSES}
    return Result(cycles, window["instructions"] / cycles, lost)


def row(cells: list[str]) -> str:
    return "".join(f"{cell:>9}" for cell in cells)


def draw(means: dict[tuple[int, str], float], threads: list[int], rules: list[str]) -> str:
    titles = [rule if rule == TIMED else f"burst, {rule}" for rule in rules]
    plots = ", ".join(f'"-" using 2:xtic(1) title "{title}"' for title in titles)
    data = "".join("".join(f"{count} {means[count, rule]}\n" for count in threads) + "e\n" for rule in rules)
    script = f"{CHART}plot {plots}\n{data}"
    return subprocess.run(["gnuplot"], input=script, stdout=subprocess.PIPE, text=True, check=True).stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weft", type=Path)
    parser.add_argument("--threads", type=int, nargs="+", choices=THREADS, default=THREADS)
    parser.add_argument("--rules", nargs="+", choices=RULES, default=RULES)
    parser.add_argument("--report", type=Path, help="of `make synth`, for the clock rate")
    parser.add_argument("--chart", type=Path, help="an SVG file to write")
    arguments = parser.parse_args()
    mhz = json.loads(arguments.report.read_text(encoding="utf-8"))["fmax_mhz"] if arguments.report else None

    print("Instructions per cycle, then the percentage of slots that the mean's programs lose")
    print(row(["threads", "rule", *MEAN, "mean", "MIPS", *APART, "|", *CAUSES]), flush=True)
    means = {}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for threads in arguments.threads:
            for rule in arguments.rules:
                cases = [Case(program, threads, rule) for program in PROGRAMS]
                results = dict(zip(PROGRAMS, pool.map(lambda case: measure(arguments.weft, case), cases), strict=True))
                mean = means[threads, rule] = geometric_mean(results[name].per_cycle for name in MEAN)
                cells = [str(threads), rule, *(f"{results[name].per_cycle:.3f}" for name in MEAN), f"{mean:.3f}"]
                cells += [f"{mean * mhz:.1f}" if mhz else "-", *(f"{results[name].per_cycle:.3f}" for name in APART)]
                cells += ["|", *(f"{100 * fmean(results[name].lost[cause] for name in MEAN):.1f}" for cause in CAUSES)]
                print(row(cells), flush=True)
    if arguments.chart:
        arguments.chart.write_text(draw(means, arguments.threads, arguments.rules), encoding="utf-8")


if __name__ == "__main__":
    main()
