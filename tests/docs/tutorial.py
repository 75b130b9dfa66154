"""Follows a page of the manual: tutorial.py PAGE DIRECTORY_OF_WEFT.

A code block after a line "`name`:" is a file. In a console block, each "$ " line is a command, and
the lines after it are its standard output.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

FILE = re.compile(r"^`([\w.]+)`:\n\n```\w+\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)


def main() -> None:
    page = Path(sys.argv[1]).read_text(encoding="utf-8")
    os.environ["PATH"] = f"{Path(sys.argv[2]).resolve()}{os.pathsep}{os.environ['PATH']}"
    commands = COMMAND.findall(page)
    if not commands:
        sys.exit("the page has no commands")
    with tempfile.TemporaryDirectory() as directory:
        for name, text in FILE.findall(page):
            Path(directory, name).write_text(text, encoding="utf-8")
        for command, expected in commands:
            printed = subprocess.check_output(shlex.split(command), cwd=directory, text=True)
            if printed != expected:
                sys.exit(f"{command} printed {printed!r}, not {expected!r}")


if __name__ == "__main__":
    main()
