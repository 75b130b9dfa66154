"""Keeps every link of a mesh busy in lock step, with and without faults, and counts the tokens.

A seed picks the mesh, its links, the faults and the traffic. tests/sw/fabric/stress.c checks itself.
"""

import argparse
import json
import random
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

PROGRAM = "tests/sw/fabric/stress.c"
CODES = ["5w", "5w", "5w", "5w-patent", "3w", "2w", "2w-patent"]
FAULTS = ["cut", "cut", "drop-edge", "add-edge", "reset"]

# A node that is reset must get through its start-up, which repeats no message, before the next fault.
CYCLES_BETWEEN_FAULTS = 20_000
QUIET_CYCLES_AT_END = 60_000

# Every mesh is made of this node, so it is built once. Its short timeout makes recovery quick.
NODE = """
[defaults.node]
chanends = 16
clock_blocks = 1
ports_1 = 1
ports_4 = 0
ports_8 = 0
ports_16 = 0
ports_32 = 0
links = 6
parallel_ports = 7
rx_timeout = 256
"""


@dataclass(frozen=True)
class Outcome:
    tokens: int
    link_errors: int
    failure: str = ""


def fault_table(choose: random.Random, nodes: int, links: int, earliest: int) -> str:
    kind = choose.choice(FAULTS)
    lines = ["[[fault]]", f'kind = "{kind}"', f"at = {earliest + choose.randrange(1000)}"]
    # Core 0 times the run, so it is never reset.
    lines.append(f"node = {choose.randrange(1 if kind == 'reset' else 0, nodes)}")
    if kind != "reset":
        lines.append(f"link = {choose.randrange(links)}")
    if kind in ("cut", "reset"):
        lines.append(f"cycles = {choose.choice([8, 24, 100, 3000]) + choose.randrange(16)}")
    return "\n".join(lines) + "\n"


def system_file(seed: int, cycles: int, has_faults: bool) -> str:
    choose = random.Random(seed)
    width, count = choose.choice([2, 3]), choose.choice([1, 2])
    code = choose.choice(CODES if has_faults else [*CODES, "parallel", "parallel"])
    text = f"format = 1\ngrid = [{width}, 2]\n{NODE}"
    if code != "parallel":
        text += "spread_ppm = 10000\n"
    text += f'\n[defaults.link]\ncode = "{code}"\ncount = {count}\n'
    if has_faults:
        times = range(CYCLES_BETWEEN_FAULTS, cycles - QUIET_CYCLES_AT_END, CYCLES_BETWEEN_FAULTS)
        text += "".join("\n" + fault_table(choose, 2 * width, 2 * count, at) for at in times)
    return text


def run(arguments: argparse.Namespace, seed: int, has_faults: bool) -> Outcome:
    stem = arguments.output / f"{seed}-{'faults' if has_faults else 'clean'}"
    system, program, stats = (stem.with_suffix(suffix) for suffix in (".toml", ".elf", ".json"))
    system.write_text(system_file(seed, arguments.cycles, has_faults), encoding="utf-8")
    macros = [f"-DSEED={seed}", f"-DTICKS={arguments.cycles // 2}", f"-DHAS_FAULTS={has_faults:d}"]
    subprocess.run([arguments.weft, "cc", "-O2", "-g", *macros, PROGRAM, "-o", program], check=True)

    command = [str(arguments.weft), "run", str(program), "--system", str(system), "--engine", "check"]
    command += ["--max-cycles", str(2 * arguments.cycles)]
    result = subprocess.run([*command, "--stats", stats], capture_output=True, text=True, check=False)
    if result.returncode != 0 or result.stdout != "ok\n":
        report = [line for line in result.stderr.splitlines() if line != "busy"]
        heading = f"{' '.join(command)}: status {result.returncode}"
        return Outcome(0, 0, "\n".join([heading, result.stdout, *report]))

    links = json.loads(stats.read_text(encoding="utf-8"))["links"]
    tokens, errors = (sum(link[key] for link in links) for key in ("tokens", "errors"))
    if errors and not has_faults:
        return Outcome(tokens, errors, f"{' '.join(command)}: a link found an error")
    return Outcome(tokens, errors)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weft", type=Path, required=True)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--seeds", type=int, required=True)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--cycles", type=int, required=True)
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.seeds < 1:
        parser.error("--seeds must be at least 1")
    if arguments.cycles <= CYCLES_BETWEEN_FAULTS + QUIET_CYCLES_AT_END:
        parser.error(f"--cycles must be more than {CYCLES_BETWEEN_FAULTS + QUIET_CYCLES_AT_END}")
    return arguments


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def campaign(arguments: argparse.Namespace, has_faults: bool) -> bool:
    """Returns whether every seed passed."""
    start = cpu_seconds()
    seeds = range(arguments.first, arguments.first + arguments.seeds)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        outcomes = list(pool.map(lambda seed: run(arguments, seed, has_faults), seeds))
    failures = [outcome.failure for outcome in outcomes if outcome.failure]
    for failure in failures:
        print(failure, file=sys.stderr)
    print(
        f"{'with' if has_faults else 'without'} faults: {len(outcomes) - len(failures)} of {len(outcomes)} "
        f"seeds passed, {sum(outcome.tokens for outcome in outcomes):,} tokens crossed links, "
        f"{sum(outcome.link_errors for outcome in outcomes)} link errors, {cpu_seconds() - start:.0f} s of CPU"
    )
    return not failures


def main() -> None:
    arguments = parse_arguments()
    arguments.output.mkdir(parents=True, exist_ok=True)
    passed = [campaign(arguments, has_faults) for has_faults in (False, True)]
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
