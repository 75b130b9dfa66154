"""Runs clang-tidy on every CMake target's own sources.

Nearly all of clang-tidy's time goes on library headers, so a target is checked as one file.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = re.compile(r"CMakeFiles/([^/]+)\.dir/")
INCLUDE = re.compile(r'#include "(.+)"')
FLAG = re.compile(r"(?:-D|-I|-std=|-isystem=).+")


@dataclass
class Target:
    sources: list[Path] = field(default_factory=list)
    flags: dict[str, None] = field(default_factory=dict)  # an ordered set


def sources_of(compiled: Path) -> list[Path]:
    """The files in one of CMake's batches, or else the file itself."""
    if compiled.parent.name != "Unity":
        return [compiled.resolve()]
    return [Path(name).resolve() for name in INCLUDE.findall(compiled.read_text(encoding="utf-8"))]


def read_targets(build: Path) -> dict[str, Target]:
    targets: dict[str, Target] = defaultdict(Target)
    seen: set[Path] = set()
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        name = TARGET.search(entry["command"])
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem="))
        for source in sources_of(Path(entry["file"])):
            if name and source.is_relative_to(ROOT) and not source.is_relative_to(build) and source not in seen:
                seen.add(source)
                targets[name[1]].sources.append(source)
                targets[name[1]].flags |= {w.replace("-isystem=", "-isystem"): None for w in words if FLAG.match(w)}
    return targets


def check(unit: Path, target: Target) -> bool:
    includes = (f'#include "{source}"  // NOLINT(bugprone-suspicious-include)\n' for source in target.sources)
    unit.write_text("".join(includes), encoding="utf-8")
    command = ["clang-tidy-19", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(unit), "--", *target.flags]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("targets", nargs="*", help="default: all")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    targets = read_targets(build)
    names = arguments.targets or list(targets)
    units = build / "tidy"
    units.mkdir(exist_ok=True)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        passed = list(pool.map(lambda name: check(units / f"{name}.cpp", targets[name]), names))
    print(f"clang-tidy: {sum(passed)} of {len(passed)} targets are clean")
    raise SystemExit(not all(passed))


if __name__ == "__main__":
    main()
