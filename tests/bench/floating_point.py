"""Measures floating-point code on the RTL: against software, and for each flag rule and number of threads."""

import argparse
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import geometric_mean

from scheduling import Case, Result, measure, row

SYSTEM = Path(__file__).resolve().parents[2] / "tb/regress/systems/float.toml"
MEAN = ("biquad", "matrix", "mandelbrot", "library")
PROGRAMS = (*MEAN, "chain")
RULES = ("late", "full", "half", "quarter", "all", "none")
BIQUAD_SAMPLES = 200


def measure_float(weft: Path, program: str, threads: int, rule: str, machine: str = "-mhard-float") -> Result:
    return measure(weft, Case(f"float/{program}", threads, rule), SYSTEM, machine)


def compare_with_software(weft: Path) -> None:
    print("Cycles of one burst thread, and for a biquad those of one sample")
    print(f"{'':10}", row(["unit", "software"]))
    for program in ("transposed", *PROGRAMS):
        count = BIQUAD_SAMPLES if program in ("biquad", "transposed") else 1
        results = [measure_float(weft, program, 1, "late", machine) for machine in ("-mhard-float", "-msoft-float")]
        print(f"{program:10}", row([f"{result.cycles / count:.1f}" for result in results]), flush=True)


def compare_rules(weft: Path, thread_counts: list[int]) -> None:
    print("\nInstructions per cycle. The mean leaves out the chain.")
    print(row(["threads", "rule", "mean", *(f" {program[:8]}" for program in PROGRAMS)]))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for threads in thread_counts:
            for rule in RULES:
                runs = {program: pool.submit(measure_float, weft, program, threads, rule) for program in PROGRAMS}
                rates = {program: run.result().per_cycle for program, run in runs.items()}
                figures = [geometric_mean(rates[program] for program in MEAN), *rates.values()]
                print(row([str(threads), rule, *(f"{figure:.3f}" for figure in figures)]), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weft", type=Path)
    parser.add_argument("--threads", type=int, nargs="+", choices=range(1, 9), default=list(range(1, 9)))
    arguments = parser.parse_args()
    compare_with_software(arguments.weft)
    compare_rules(arguments.weft, arguments.threads)


if __name__ == "__main__":
    main()
