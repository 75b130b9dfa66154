"""Writes the FuseSoC core files in rtl/ from the plain file lists, or checks that they agree."""

import argparse
import re
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RTL = ROOT / "rtl"


@dataclass
class Core:
    name: str
    description: str
    directories: list[str]
    needs: str | None


def listed_directories() -> list[str]:
    return re.findall(r"-F (\S+)/files\.f", (RTL / "weft.f").read_text(encoding="utf-8"))


def cores() -> list[Core]:
    blocks = [
        Core("common", "Constants, types and small cells", ["common", "cells"], None),
        Core("link", "The NRZ link", ["link"], "common"),
        Core("switch", "The system switch, alone or with its links", ["switch"], "link"),
        Core("axis", "The link and the switch with AXI4-Stream ports", ["axis"], "switch"),
    ]
    taken = {directory for core in blocks for directory in core.directories}
    rest = [directory for directory in listed_directories() if directory not in taken]
    return [*blocks, Core("node", "The processor node and the on-chip mesh", rest, "switch")]


def text_of(core: Core, version: str) -> str:
    files = [
        f"      - {directory}/{name}"
        for directory in core.directories
        for name in (RTL / directory / "files.f").read_text(encoding="utf-8").split()
    ]
    lines = [
        "CAPI=2:",
        "# Written by `make cores` from the files.f lists.",
        f"name: weft:weft:{core.name}:{version}",
        f"description: {core.description}",
        "",
        "filesets:",
        "  rtl:",
        "    file_type: systemVerilogSource",
        *([f'    depend: ["weft:weft:{core.needs}"]'] if core.needs else []),
        "    files:",
        *files,
        "",
        "targets:",
        "  default:",
        "    filesets: [rtl]",
    ]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a file is out of date")
    arguments = parser.parse_args()
    build = (ROOT / "CMakeLists.txt").read_text(encoding="utf-8")
    version = re.findall(r"project\(weft VERSION (\S+)", build)[0]
    for core in cores():
        path, text = RTL / f"{core.name}.core", text_of(core, version)
        if not arguments.check:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            sys.exit(f"{path}: does not match the file lists; run `make cores`")


if __name__ == "__main__":
    main()
