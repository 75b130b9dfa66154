"""Prints the constants of a SystemVerilog package as macros for C++, C and assembly."""

import re
import sys
from pathlib import Path

CONSTANT = re.compile(r"localparam\b[^=]*?(\w+)\s*=\s*(?:\d+'([hd]))?([0-9A-Fa-f_]+);")
WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")


def main() -> None:
    package = Path(sys.argv[1])
    print(f"/* Generated from {package.name}. */\n#pragma once")
    for name, base, digits in CONSTANT.findall(package.read_text(encoding="utf-8")):
        value = int(digits, 16 if base == "h" else 10)
        literal = hex(value) if base == "h" else str(value)
        print(f"#define WEFT_{WORD_START.sub('_', name).upper()} {literal}")


if __name__ == "__main__":
    main()
