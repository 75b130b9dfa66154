"""Elaborates a node with slang, for the scripts that look into its logic."""

import shlex
from pathlib import Path
from typing import Any

from pyslang.driver import Driver


def elaborate(rtl: Path, *parameters: str) -> tuple[Any, Any]:
    """Gives the compilation, and the driver that holds its sources. A parameter is NAME=VALUE."""
    driver = Driver()
    driver.addStandardArgs()
    command = ["slang", "-F", str(rtl / "weft.f"), "--top", "weft_node", *(f"-G{each}" for each in parameters)]
    if not (driver.parseCommandLine(shlex.join(command)) and driver.processOptions() and driver.parseAllSources()):
        raise SystemExit(f"{rtl} does not parse")
    return driver.createCompilation(), driver
