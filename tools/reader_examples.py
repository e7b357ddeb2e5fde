"""The reader's training lines, in policies/talk/examples.

A row stands under a heading such as [news.speaker.job.lost]. In a row, a label in brackets is that of the
text before it, with [-] for padding and [=] for the heading's. `>>` follows what the speaker said before,
and a row that begins with it follows the row above. Braces mark the speaker's own name.
"""

import hashlib
import re
from pathlib import Path
from typing import NamedTuple

import click

from policies.talk import table
from policies.talk.reader.classifier import PADDING
from policies.talk.reader.splitting import split

FOLDER = Path(table.__file__).with_name("examples")
HEARER = ("Robin",)
_LABEL = re.compile(r"\[([^]]*)\]")


class Example(NamedTuple):
    before: tuple[tuple[str, tuple[str, ...]], ...]
    """The speaker's earlier lines, each with its labels if they are known."""
    parts: tuple[tuple[str, str], ...]
    """Each text with its label."""
    file: str

    @property
    def line(self):
        return " ".join(text for text, _ in self.parts)

    @property
    def clauses(self):
        return [(clause, label) for text, label in self.parts for clause in split(text, HEARER)]


def _example(row, heading, file, above):
    *earlier, line = row.strip().replace("{", "").replace("}", "").split(">>")
    pieces = [*_LABEL.split(line), "="]
    labelled = zip(pieces[::2], pieces[1::2], strict=True)
    parts = tuple((text.strip(), label.replace("=", heading)) for text, label in labelled if text.strip())
    if earlier == [""] and above:
        labels = tuple(label for _, label in above[0].parts if label != PADDING)
        return Example((*above[0].before, (above[0].line, labels)), parts, file)
    return Example(tuple((_LABEL.sub("", text).strip(), ()) for text in earlier), parts, file)


def examples():
    found, known = [], {*table.labels(), PADDING}
    for path in sorted(FOLDER.glob("*.txt")):
        heading = ""
        for number, row in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
            if alone := _LABEL.fullmatch(row.strip()):
                heading = alone[1].strip().lower()
            elif row.strip():
                found.append(example := _example(row, heading, path.stem, found[-1:]))
                if not example.parts or any(label not in known for _, label in example.parts):
                    raise click.ClickException(
                        f"{path.name}, line {number}: the row or its heading needs a label from "
                        "policies/talk/data, in brackets, such as [question.city.price]"
                    )
    return found


def fingerprint():
    """Changes when the examples or the labels do."""
    return hashlib.sha256(repr((examples(), sorted(table.labels()))).encode()).hexdigest()
