"""Checks that the manual's links, and the files that it names, exist: references.py ROOT."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")
SOURCE = re.compile(r"`((?:rtl|cli|sim|tools|sw|tb|tests|synth|scripts|constraints|mk)/[a-z\d_./-]+)`")


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def faults(root: Path) -> Iterator[str]:
    for page in [*sorted(root.glob("*.md")), *sorted(root.glob("docs/*.md"))]:
        text = page.read_text(encoding="utf-8")
        for name, anchor in LINK.findall(text):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                yield f"{page.name}: the link to {name}#{anchor} is dead"
        for name in SOURCE.findall(text):
            if not (root / name).exists():
                yield f"{page.name}: there is no {name}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
