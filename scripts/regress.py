"""Runs seeded random programs through GNU Parallel, and reports them as JUnit XML.

A campaign has a directory named after its settings and the build, so one that was stopped resumes.
"""

import argparse
import hashlib
import json
import shlex
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

Result = dict[str, Any]


def shard(text: str) -> tuple[int, int]:
    index, _, count = text.partition("/")
    if not (index.isdecimal() and count.isdecimal() and 1 <= int(index) <= int(count)):
        raise argparse.ArgumentTypeError(f"'{text}' is not i/n with i from 1 to n")
    return int(index), int(count)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--systems", type=Path, nargs="+", required=True)
    parser.add_argument("--seeds", type=int, required=True)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--shard", type=shard, default=(1, 1))
    parser.add_argument("--cycles", type=int, required=True)
    parser.add_argument("--jobs", default="100%")
    parser.add_argument("--hosts", help="an sshloginfile; each host needs this directory")
    parser.add_argument("--bins", action="store_true", help="record functional coverage")
    arguments = parser.parse_args()
    if arguments.seeds < 1 or arguments.cycles < 1 or arguments.first < 0:
        parser.error("SEEDS and CYCLES must be at least 1, and FIRST_SEED at least 0")
    for system in arguments.systems:
        if not system.is_file():
            parser.error(f"SYSTEMS: {system} is not a file, as tb/regress/systems/full.toml is")
    return arguments


def campaign_name(arguments: argparse.Namespace, seeds: range) -> str:
    digest = hashlib.sha256(f"{seeds} {arguments.cycles}".encode())
    programs = [arguments.build / "bin" / name for name in ("weft", "weft-random")]
    for path in [*programs, *arguments.systems, *sorted(Path("rtl").rglob("*.sv"))]:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def summary(results: dict[int, Result], total: int) -> str:
    failed = sum("failure" in result for result in results.values())
    instructions = sum(result["instructions"] for result in results.values())
    return f"{len(results)}/{total} programs, {instructions:,} instructions, {failed} failed"


def print_shares(results: list[Result]) -> None:
    shares: dict[str, list[int]] = defaultdict(list)
    for result in results:
        shares[result["system"] + (", with paced threads" if result.get("paced") else "")].append(
            result["instructions"]
        )
    for name, counts in sorted(shares.items()):
        print(f"{name}: {len(counts)} programs, {sum(counts):,} instructions")


def run_campaign(arguments: argparse.Namespace, seeds: range, directory: Path) -> dict[int, Result]:
    saved = directory / "results.jsonl"
    saved.touch()
    results = {result["seed"]: result for result in map(json.loads, saved.read_text().splitlines())}
    command = ["parallel", "--will-cite", "--quote", "--jobs", arguments.jobs]
    if arguments.hosts:
        command += ["--sshloginfile", arguments.hosts, "--workdir", str(Path.cwd())]
    command += [arguments.build / "bin/weft-random", "--cycles", str(arguments.cycles)]
    command += [f"--system={system}" for system in arguments.systems]
    command += ["--bins"] if arguments.bins else []
    command += ["--failures", arguments.output / "failures", "{}", "::::", directory / "seeds"]
    (directory / "seeds").write_text("".join(f"{seed}\n" for seed in seeds if seed not in results))

    with (
        saved.open("a", buffering=1) as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as parallel,
    ):
        for line in parallel.stdout or ():
            result = json.loads(line)
            results[result["seed"]] = result
            log.write(line)
            if sys.stderr.isatty():
                print(summary(results, len(seeds)), end="\r", file=sys.stderr)
    return results


def describe(result: Result) -> str:
    replay = f"replay: {shlex.join(result['replay'])}" if "replay" in result else ""
    return f"seed {result['seed']} on {result['system']}: {result['failure'].strip()}\n{replay}"


def write_junit(results: list[Result], path: Path) -> None:
    failures = sum("failure" in result for result in results)
    suite = ElementTree.Element("testsuite", name="regress", tests=str(len(results)), failures=str(failures))
    for result in results:
        case = ElementTree.SubElement(suite, "testcase", classname=result["system"], name=f"seed {result['seed']}")
        if "failure" in result:
            ElementTree.SubElement(case, "failure").text = describe(result)
    pending = path.with_suffix(".part")
    ElementTree.ElementTree(suite).write(pending, encoding="utf-8", xml_declaration=True)
    pending.replace(path)


def main() -> int:
    arguments = parse_arguments()
    index, count = arguments.shard
    # In runs, so that every shard meets every system.
    bounds = [arguments.first + arguments.seeds * part // count for part in (index - 1, index)]
    seeds = range(*bounds)
    if not seeds:
        sys.exit(f"part {index} of {count} has none of the {arguments.seeds} seeds")
    # This refuses a bad file once, and builds each node before the jobs would wait for it.
    for system in dict.fromkeys(arguments.systems):
        build_node = [arguments.build / "bin/weft", "node", "--system", system]
        if subprocess.run(build_node, stdout=subprocess.DEVNULL, check=False).returncode != 0:
            return 2
    directory = arguments.output / campaign_name(arguments, seeds)
    directory.mkdir(parents=True, exist_ok=True)

    results = run_campaign(arguments, seeds, directory)
    for seed in seeds:
        lost = {"seed": seed, "system": "?", "instructions": 0, "failure": "it gave no result"}
        if results.setdefault(seed, lost)["instructions"] == 0:
            results[seed].setdefault("failure", "it ran no instruction; are the CYCLES too few?")
    ordered = [results[seed] for seed in seeds]
    report = arguments.output / f"junit-{index}-of-{count}.xml"
    write_junit(ordered, report)
    failures = [result for result in ordered if "failure" in result]
    for failure in failures:
        print(describe(failure))
    print_shares(ordered)
    print(f"{summary(results, len(seeds))}; see {report}")
    return 1 if failures else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("\nstopped; the same command resumes")
