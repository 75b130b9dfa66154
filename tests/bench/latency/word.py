"""Prints the cycles that a word takes between two threads of a core: OUT issued to IN retired."""

import argparse
import re
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

SOURCE = Path(__file__).with_name("word.c")
CLASSES = ("timed", "burst")
ISSUE_TO_RETIREMENT = 6  # from stage I to stage W
SENT = re.compile(r"^(\d+) core 0 chanend \d+ received (0xc0de\w+)", re.MULTILINE)
TAKEN = re.compile(r"^(\d+) .* receive: in .*=(0xc0de\w+)", re.MULTILINE)


def latencies(weft: str, sender: str, receiver: str) -> list[int]:
    with tempfile.TemporaryDirectory() as directory:
        program, trace = Path(directory, "word.elf"), Path(directory, "trace")
        classes = [f"-DSENDER_IS_BURST={sender == 'burst':d}", f"-DRECEIVER_IS_BURST={receiver == 'burst':d}"]
        subprocess.run([weft, "cc", "-O2", *classes, SOURCE, "-o", program], check=True)
        subprocess.run([weft, "run", program, "--trace", trace], check=True, stderr=subprocess.PIPE)
        text = trace.read_text(encoding="utf-8")
    # A word enters the queue in the cycle in which its OUT retires.
    issued = {word: int(cycle) - ISSUE_TO_RETIREMENT for cycle, word in SENT.findall(text)}
    return [int(cycle) - issued[word] for cycle, word in TAKEN.findall(text)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weft")
    parser.add_argument("--limit", type=int, help="fail if a word takes longer")
    arguments = parser.parse_args()

    worst = 0
    print("| Sender | Receiver | Cycles a word, least | Most |\n|---|---|---|---|")
    for sender, receiver in product(CLASSES, repeat=2):
        cycles = latencies(arguments.weft, sender, receiver)
        print(f"| {sender} | {receiver} | {min(cycles)} | {max(cycles)} |")
        worst = max(worst, *cycles)
    if arguments.limit is not None and worst > arguments.limit:
        sys.exit(f"a word took {worst} cycles, and the limit is {arguments.limit}")


if __name__ == "__main__":
    main()
