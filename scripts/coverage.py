"""Makes one HTML report of the Verilator coverage files and functional bins in a directory."""

import argparse
import html
import json
import re
import subprocess
import tomllib
from collections import Counter, defaultdict
from pathlib import Path

# A point of Verilator's: fields of the form \1key\2value, then its count.
POINT = re.compile(r"C '(.*)' (\d+)")

Counts = dict[str, int]


def read_points(directory: Path) -> tuple[dict[tuple[str, int, str], int], Counts]:
    """Gives line and toggle points, each summed over instances, parameter sets and runs."""
    raw: Counter[str] = Counter()
    for path in directory.glob("runs/*.dat"):
        for key, count in POINT.findall(path.read_text()):
            raw[key] += int(count)
    lines: Counter[tuple[str, int, str]] = Counter()
    toggles: Counter[str] = Counter()
    for key, hits in raw.items():
        point = dict(field.split("\2") for field in key.split("\1")[1:])
        if point["page"].startswith("v_toggle"):
            toggles[f"{point['f']} {point['o']}"] += hits
        else:
            lines[point["f"], int(point["l"]), f"{point.get('n')} {point['o']}"] += hits
    return lines, toggles


def read_bins(directory: Path) -> dict[str, Counts]:
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for path in directory.glob("*/results.jsonl"):
        for line in path.read_text().splitlines():
            for group, bins in json.loads(line).get("bins", {}).items():
                groups[group].update(bins)
    return {group: dict(bins) for group, bins in groups.items()}


def source_line(file: str, number: int) -> str:
    return Path(file).read_text().splitlines()[number - 1].strip()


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
    return f"{hit} of {len(counts)} ({hit / len(counts):.1%})"


def listing(title: str, items: list[str]) -> str:
    rows = "".join(f"<li>{html.escape(item)}</li>" for item in items)
    return f"<details><summary>{html.escape(title)}</summary><ul>{rows}</ul></details>\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    parser.add_argument("--exclusions", type=Path, required=True)
    arguments = parser.parse_args()
    directory: Path = arguments.directory

    lines, toggles = read_points(directory)
    if not lines:
        raise SystemExit(f"{directory}/runs holds no coverage files")
    exclusions = tomllib.loads(arguments.exclusions.read_text()).get("exclude", [])
    excluded = []
    for point in [point for point, hits in lines.items() if hits == 0]:
        file, number, _ = point
        for rule in exclusions:
            if Path(file).match(rule["file"]) and rule["text"] in source_line(file, number):
                excluded.append(f"{file}:{number}: {rule['reason']}")
                del lines[point]
                break

    write_tracefile(lines, directory / "lines.info")
    subprocess.run(["genhtml", "-q", "-o", directory / "lines", directory / "lines.info"], check=True)
    groups = {
        "Lines and branches": {f"{file}:{number}:{what}": hits for (file, number, what), hits in lines.items()},
        **({"Toggles": toggles} if toggles else {}),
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
