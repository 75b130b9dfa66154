"""Keeps every link of a mesh busy in lock step, with and without faults, and counts the tokens.

A seed picks the mesh, its links, the faults and the traffic. tests/sw/fabric/stress.c checks itself.
"""

import argparse
import json
import math
import random
import resource
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

PROGRAM = "tests/sw/fabric/stress.c"
# The quick codes carry most for the simulator's time.
CODES = {"5w": 10, "5w-patent": 6, "3w": 2, "2w": 1, "2w-patent": 1}
SEEDS_FOR_EACH_CLEAN_RUN = 5
SHARE_OF_PARALLEL = 0.2
DELAYS_NS = [0, 80, 160, 160, 240]
LINK_FAULTS = ["cut", "cut", "drop-edge", "add-edge"]

# A damaged header mostly names no channel end, so its packet would be discarded. With no reset, the only
# packet that may rightly be is the reply to a request whose return address was damaged, which is rare.
FAULTS_FOR_EACH_DISCARD = 20

# A node that is reset must get through its start-up, which repeats no message, before the next fault.
CYCLES_TO_START = 20_000
CYCLES_BETWEEN_LINK_FAULTS = 6_000
QUIET_CYCLES_AT_END = 80_000

# It has only what the program needs, and a short timeout that makes recovery quick.
NODE = """
[defaults.node]
chanends = 16
timers = 2
synchronisers = 1
crc = false
clock_blocks = 0
ports_1 = 0
ports_4 = 0
ports_8 = 0
ports_16 = 0
ports_32 = 0
rx_timeout = 256
"""


@dataclass(frozen=True)
class Outcome:
    crossings: int = 0  # of a link by a routed token
    delivered: int = 0  # tokens that entered a channel end
    faults: int = 0
    link_errors: int = 0
    strays: int = 0  # packets that were discarded in a run with no reset
    failure: str = ""


def fault_tables(choose: random.Random, nodes: int, links: int, cycles: int) -> Iterator[str]:
    kinds = choose.choice([LINK_FAULTS, [*LINK_FAULTS, "reset"]])
    at = CYCLES_TO_START
    while (at := at + choose.randrange(1000)) < cycles - QUIET_CYCLES_AT_END:
        kind = choose.choice(kinds)
        lines = ["[[fault]]", f'kind = "{kind}"', f"at = {at}"]
        # Core 0 times the run, so it is never reset.
        lines.append(f"node = {choose.randrange(1 if kind == 'reset' else 0, nodes)}")
        if kind != "reset":
            lines.append(f"link = {choose.randrange(links)}")
        if kind == "add-edge":
            lines.append(f"wire = {choose.randrange(2)}")
        if kind in ("cut", "reset"):
            lines.append(f"cycles = {choose.choice([8, 24, 100, 3000]) + choose.randrange(16)}")
        yield "\n".join(lines) + "\n"
        at += CYCLES_TO_START if kind == "reset" else CYCLES_BETWEEN_LINK_FAULTS


def choose_run(seed: int, cycles: int, has_faults: bool) -> tuple[str, int]:
    """Gives the system file, and the most words in a packet."""
    choose = random.Random(seed)
    width, count = choose.choice([2, 3, 3]), choose.choice([1, 2, 2, 2, 2, 2])
    code = choose.choices(list(CODES), list(CODES.values()))[0]
    text = f"format = 1\ngrid = [{width}, 2]\n{NODE}"
    # Every node has the same number of links, so that it is built once. Faults need wires.
    if not has_faults and choose.random() < SHARE_OF_PARALLEL:
        code = "parallel"
        text += "links = 0\nparallel_ports = 7\n"
    else:
        text += "links = 6\nspread_ppm = 10000\n"
    # A longer parallel link holds too many tokens to keep packets in order.
    delay = choose.choice(DELAYS_NS) * (code != "parallel")
    text += f'\n[defaults.link]\ncode = "{code}"\ncount = {count}\ndelay_ns = {delay}\n'
    if has_faults:
        text += "".join("\n" + table for table in fault_tables(choose, 2 * width, 2 * count, cycles))
    # Short packets put more faults into headers. Long ones would hold a slow or lone link too long.
    is_wide = code.startswith("5w") and count == 2
    return text, choose.choice([8, 96, 96, 96, 96] if is_wide else [8, 32, 32])


def run(arguments: argparse.Namespace, seed: int, has_faults: bool) -> Outcome:
    stem = arguments.output / f"{seed}-{'faults' if has_faults else 'clean'}"
    system, program, stats = (stem.with_suffix(suffix) for suffix in (".toml", ".elf", ".json"))
    description, words = choose_run(seed, arguments.cycles, has_faults)
    system.write_text(description, encoding="utf-8")
    macros = [
        f"-DSEED={seed}",
        f"-DTICKS={arguments.cycles // 2}",
        f"-DHAS_FAULTS={has_faults:d}",
        f"-DMAX_WORDS={words}",
    ]
    subprocess.run([arguments.weft, "cc", "-O2", "-g", *macros, PROGRAM, "-o", program], check=True)

    command = [str(arguments.weft), "run", str(program), "--system", str(system), "--engine", "check"]
    command += ["--max-cycles", str(2 * arguments.cycles)]
    result = subprocess.run([*command, "--stats", stats], capture_output=True, text=True, check=False)
    if result.returncode != 0 or result.stdout != "ok\n":
        report = [line for line in result.stderr.splitlines() if line != "busy"]
        heading = f"{' '.join(command)}: status {result.returncode}"
        return Outcome(failure="\n".join([heading, result.stdout, *report]))

    counts = json.loads(stats.read_text(encoding="utf-8"))
    crossings, errors = (sum(link[key] for link in counts["links"]) for key in ("tokens", "errors"))
    if errors and not has_faults:
        return Outcome(failure=f"{' '.join(command)}: a link found an error")
    faults = description.count("[[fault]]")
    strays = 0 if '"reset"' in description else counts["discarded_packets"]
    if strays > math.ceil(faults / FAULTS_FOR_EACH_DISCARD):
        return Outcome(failure=f"{' '.join(command)}: {strays} packets were discarded, with no reset")
    return Outcome(crossings, counts["tokens"], faults, errors, strays)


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
    if arguments.cycles <= CYCLES_TO_START + QUIET_CYCLES_AT_END:
        parser.error(f"--cycles must be more than {CYCLES_TO_START + QUIET_CYCLES_AT_END}")
    return arguments


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def campaign(arguments: argparse.Namespace, count: int, has_faults: bool) -> bool:
    """Returns whether every seed passed."""
    start = cpu_seconds()
    seeds = range(arguments.first, arguments.first + count)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        outcomes = list(pool.map(lambda seed: run(arguments, seed, has_faults), seeds))
    failures = [outcome.failure for outcome in outcomes if outcome.failure]
    for failure in failures:
        print(failure, file=sys.stderr)
    print(
        f"{'with' if has_faults else 'without'} faults: {len(outcomes) - len(failures)} of {len(outcomes)} "
        f"seeds passed, {sum(outcome.crossings for outcome in outcomes):,} tokens crossed links, "
        f"{sum(outcome.delivered for outcome in outcomes):,} entered channel ends, "
        f"{sum(outcome.faults for outcome in outcomes)} faults, "
        f"{sum(outcome.link_errors for outcome in outcomes)} link errors, "
        f"{sum(outcome.strays for outcome in outcomes)} packets discarded with no reset, "
        f"{cpu_seconds() - start:.0f} s of CPU"
    )
    return not failures


def main() -> None:
    arguments = parse_arguments()
    arguments.output.mkdir(parents=True, exist_ok=True)
    passed = [
        campaign(arguments, math.ceil(arguments.seeds / SEEDS_FOR_EACH_CLEAN_RUN), has_faults=False),
        campaign(arguments, arguments.seeds, has_faults=True),
    ]
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
