"""Makes one HTML report of the Verilator coverage files and functional bins in a directory."""

import argparse
import functools
import html
import json
import re
import shutil
import subprocess
import tomllib
from collections import Counter, defaultdict
from pathlib import Path

import toggles

# A point of Verilator's: fields of the form \1key\2value, then its count.
POINT = re.compile(r"C '(.*)' (\d+)")

# Verilator counts a branch at its end, which a `return` never reaches. So in the copy that is built,
# an empty case statement before each return has the count.
COMMENT_OR_RETURN = re.compile(r"//.*|(\breturn\b[^;]*;)")
RETURN_COUNT = "default: ; endcase"

FUNCTION = re.compile(r"function automatic .*?(\w+)\(")

Counts = dict[str, int]


def prepare_rtl(copy: Path) -> None:
    """Every line keeps its number."""

    def counted(found: re.Match[str]) -> str:
        return f"begin case (1'b1) {RETURN_COUNT} {found[1]} end" if found[1] else found[0]

    shutil.copytree("rtl", copy)
    for path in copy.rglob("*.sv"):
        path.write_text(COMMENT_OR_RETURN.sub(counted, path.read_text()))
    toggles.make_public(copy)


@functools.cache
def source(path: Path) -> list[str]:
    return path.read_text().splitlines()


def is_cut_off(point: dict[str, str], directory: Path) -> bool:
    """Whether the point is in a branch that returns, and is not the count that stands for it."""
    text, first = source(directory / point["f"]), int(point["l"])
    last = int(re.split("[,-]", point.get("S", "0"))[-1])
    is_stand_in = text[first - 1][int(point["n"]) - 1 :].startswith(RETURN_COUNT)
    return not is_stand_in and any(RETURN_COUNT in line for line in text[first - 1 : last])


def read_points(directory: Path) -> dict[tuple[str, int, str], int]:
    """Sums each point over instances, parameter sets and runs."""
    raw: Counter[str] = Counter()
    for path in directory.glob("runs/*.dat"):
        for key, count in POINT.findall(path.read_text()):
            raw[key] += int(count)
    lines: Counter[tuple[str, int, str]] = Counter()
    for key, hits in raw.items():
        point = dict(field.split("\2") for field in key.split("\1")[1:])
        if hits != 0 or not is_cut_off(point, directory):
            lines[point["f"], int(point["l"]), f"{point['n']} {point['o']}"] += hits
    return lines


def read_bins(directory: Path) -> dict[str, Counts]:
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for path in directory.glob("*/results.jsonl"):
        for line in path.read_text().splitlines():
            for group, bins in json.loads(line).get("bins", {}).items():
                groups[group].update(bins)
    return {group: dict(bins) for group, bins in groups.items()}


def function_around(file: str, number: int) -> str | None:
    for line in reversed(source(Path(file))[:number]):
        if "endfunction" in line:
            break
        if header := FUNCTION.search(line):
            return header[1]
    return None


def write_tracefile(lines: dict[tuple[str, int, str], int], path: Path) -> None:
    """A line counts as hit as often as the rarest point on it."""
    files: dict[str, dict[int, int]] = defaultdict(dict)
    for (file, number, _), hits in lines.items():
        files[file][number] = min(hits, files[file].get(number, hits))
    with path.open("w") as out:
        for file, counts in sorted(files.items()):
            out.write(f"SF:{Path(file).resolve()}\n")
            out.writelines(f"DA:{number},{hits}\n" for number, hits in sorted(counts.items()))
            out.write("end_of_record\n")


def score(counts: Counts) -> str:
    hit = sum(count > 0 for count in counts.values())
    return f"{hit} of {len(counts)} ({hit / max(len(counts), 1):.1%})"


def listing(title: str, items: list[str]) -> str:
    rows = "".join(f"<li>{html.escape(item)}</li>" for item in items)
    return f"<details><summary>{html.escape(title)}</summary><ul>{rows}</ul></details>\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    steps = parser.add_subparsers(dest="step", required=True)
    steps.add_parser("prepare", help="write the RTL to build")
    steps.add_parser("report").add_argument("--exclusions", type=Path, required=True)
    arguments = parser.parse_args()
    directory: Path = arguments.directory
    if arguments.step == "prepare":
        return prepare_rtl(directory / "rtl")

    lines = read_points(directory)
    if not lines:
        raise SystemExit(f"{directory}/runs holds no coverage files")
    exclusions = tomllib.loads(arguments.exclusions.read_text()).get("exclude", [])
    excluded = []
    for point in [point for point, hits in lines.items() if hits == 0]:
        file, number, _ = point
        for rule in exclusions:
            if Path(file).match(rule["file"]) and function_around(file, number) in rule["functions"]:
                excluded.append(f"{file}:{number}: {rule['reason']}")
                del lines[point]
                break

    write_tracefile(lines, directory / "lines.info")
    subprocess.run(["genhtml", "-q", "-o", directory / "lines", directory / "lines.info"], check=True)
    groups = {
        "Lines and branches": {f"{file}:{number}:{what}": hits for (file, number, what), hits in lines.items()},
        "Toggles": toggles.read(directory / "runs", Path("rtl")),
        **read_bins(directory),
    }
    page = "<!doctype html><meta charset=utf-8><title>Weft coverage</title><h1>Weft coverage</h1>\n"
    page += "<p>Open a group to see what was missed, or read the <a href=lines/index.html>source</a>.</p>\n"
    for name, counts in groups.items():
        print(f"{name}: {score(counts)}")
        page += listing(f"{name}: {score(counts)}", sorted(item for item, hits in counts.items() if hits == 0))
    page += listing(f"Excluded points: {len(excluded)}", sorted(excluded))
    (directory / "index.html").write_text(page)
    print(f"{len(excluded)} points excluded; see {directory / 'index.html'}")


if __name__ == "__main__":
    main()
