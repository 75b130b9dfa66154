"""Measures a mesh's packet latency against offered load on the RTL, and draws it."""

import argparse
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
PATTERNS = {"uniform": "UNIFORM", "transpose": "TRANSPOSE", "hot spot": "HOT_SPOT"}
PERCENTS = (5, 15, 25, 30, 35, 45, 55, 65, 75)
CYCLES_PER_TICK = 2
# Beyond this the queues at the sources only grow, and the figure says how long the run was.
SATURATED_CYCLES = 3000

CHART = f"""
set terminal svg size 640,400 font "sans,12" background "white"
set title "4x4 mesh, 5-wire links, packets of 8 words"
set xlabel "Offered load of each node (% of one link)"
set ylabel "Mean latency (cycles)"
set xrange [0:80]
set yrange [0:{SATURATED_CYCLES}]
set grid
set key top left
"""


def mean_latency(weft: Path, pattern: str, percent: int) -> float:
    with tempfile.TemporaryDirectory() as directory:
        program = Path(directory, "traffic.elf")
        defines = [f"-DPATTERN={pattern}", f"-DPERCENT={percent}"]
        subprocess.run([weft, "cc", "-O2", *defines, HERE / "traffic.c", "-o", program], check=True)
        run = subprocess.run(
            [weft, "run", program, "--system", HERE / "mesh.toml", "--engine", "rtl", "--jobs", "1"],
            capture_output=True,
            text=True,
            check=False,
        )
    if run.returncode != 0:
        raise SystemExit(run.stderr)
    cores = [map(int, line.split()) for line in run.stdout.splitlines()]
    sent, received, ticks = (sum(column) for column in zip(*cores, strict=True))
    if sent != received:
        raise SystemExit(f"{pattern} at {percent}%: {sent} packets sent, but {received} received")
    return CYCLES_PER_TICK * ticks / received


def measure(weft: Path, name: str) -> dict[int, float]:
    curve = {}
    for percent in PERCENTS:
        curve[percent] = mean_latency(weft, PATTERNS[name], percent)
        print(f"{name:10} {percent:3}% {curve[percent]:7.0f} cycles", flush=True)
        if curve[percent] > SATURATED_CYCLES:
            break
    return curve


def draw(curves: dict[str, dict[int, float]]) -> str:
    plots = ", ".join(f'"-" with linespoints lw 2 title "{name}"' for name in curves)
    data = "".join(
        "".join(f"{percent} {cycles}\n" for percent, cycles in curve.items()) + "e\n" for curve in curves.values()
    )
    script = f"{CHART}plot {plots}\n{data}"
    return subprocess.run(["gnuplot"], input=script, stdout=subprocess.PIPE, text=True, check=True).stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weft", type=Path)
    parser.add_argument("chart", type=Path, help="the SVG file to write")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    print("Mean packet latency on a 4x4 mesh, by offered load")
    with ThreadPoolExecutor(arguments.jobs) as pool:
        curves = pool.map(lambda name: measure(arguments.weft.resolve(), name), PATTERNS)
    chart = draw(dict(zip(PATTERNS, curves, strict=True)))
    arguments.chart.write_text(chart, encoding="utf-8")


if __name__ == "__main__":
    main()
