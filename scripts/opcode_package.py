"""Writes rtl/core/weft_opcode_pkg.sv from the instruction table, or checks that the two agree."""

import argparse
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TABLE = ROOT / "tools/isa/instructions.def"
PACKAGE = ROOT / "rtl/core/weft_opcode_pkg.sv"
ROW = re.compile(r'^ROW\((\w+), "([^"]*)", (\w+), (0x\w+),', re.MULTILINE)

MAJOR = [15, 14, 13, 12, 11]
# The formats whose opcodes the decoder compares with each other, and the bits that it compares.
# Bit 20 is bit 4 of a long form's first halfword.
GROUPS: list[tuple[list[str], list[int]]] = [
    (["R3", "R2us"], MAJOR),
    (["R2", "Rus"], [*MAJOR, 4]),
    (["R1"], [*MAJOR, 4]),
    (["R0"], [*MAJOR, 4, 1, 0]),
    (["Ru6", "Ru6Wide", "U10"], [*MAJOR, 10]),
    (["U6"], [*MAJOR, 10, 9, 8, 7, 6]),
    (["L2r"], [*MAJOR, 20]),
    (["L3r", "L2rus"], [*MAJOR, 4, 1, 0]),
    (["L4r", "L5r"], [*MAJOR, 4]),
    (["L6r"], MAJOR),
]


def package_text() -> str:
    rows = ROW.findall(TABLE.read_text(encoding="utf-8"))
    lines = [
        "// The opcode of each instruction: those bits that tell it from others of its format.",
        "// Written by scripts/opcode_package.py from tools/isa/instructions.def.",
        "package weft_opcode_pkg;",
        "  // verilator lint_off UNUSEDPARAM",
        "  // The decoder does not name the debug instructions, nor those that are a format's default.",
    ]
    for formats, positions in GROUPS:
        lines += ["", f"  // {', '.join(formats)}"]
        for name, syntax, its_format, encoding in rows:
            if its_format in formats:
                bits = "".join(str(int(encoding, 16) >> position & 1) for position in positions)
                declaration = f"localparam logic [{len(bits) - 1}:0] {name:7} = {len(bits)}'b{bits};"
                lines.append(f"  {declaration}  // {syntax}")
    return "\n".join([*lines, "  // verilator lint_on UNUSEDPARAM", "endpackage", ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if the package is out of date")
    if not parser.parse_args().check:
        PACKAGE.write_text(package_text(), encoding="utf-8")
    elif PACKAGE.read_text(encoding="utf-8") != package_text():
        sys.exit(f"{PACKAGE}: does not match the instruction table; run {sys.argv[0]}")


if __name__ == "__main__":
    main()
