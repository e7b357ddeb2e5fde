"""Trains the reader's classifier on its examples: python -m tools.train_reader

It prints the accuracy on a fifth that it first holds out, and with --errors those that were misread.
"""

import hashlib
import json
import zlib
from collections import Counter
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from scipy import sparse, special
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import MultiLabelBinarizer, normalize
from sklearn.svm import LinearSVC

from policies.talk.reader import classifier, data, labels
from policies.talk.reader.reading import FIRM, SURE
from policies.talk.reader.words import words_of

FOLDER = Path(str(data.FOLDER))
MOODS = ("neutral", "good", "bad")
RUN = 6
"""Examples are held out in runs of this many, since like wordings stand together."""
SHARES = (5.0, 2.0, 1.2, 2.5)
"""What the models of label, act with about, topic and mood are multiplied by."""
SMALLEST_WEIGHT = 0.07


class Example(NamedTuple):
    text: str
    label: str
    mood: str


def examples():
    found, known = [], labels()
    for path in sorted((FOLDER / "examples").glob("*.txt")):
        label = mood = ""
        for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
            if (line := line.strip()).startswith("["):
                label, _, mood = line.strip("[]").partition(" ")
            if line and (label not in known or mood not in ("", *MOODS)):
                raise click.ClickException(
                    f"{path.name}, line {number}: expected a heading with a label from labels.toml "
                    f"and perhaps a mood ({', '.join(MOODS)}), such as [news.speaker.job good]"
                )
            if line and not line.startswith("["):
                found.append(Example(line, label, mood))
    return found


def fingerprint():
    """Changes when the examples, the labels or the features made from them do."""
    rows = [(e.label, e.mood, sorted(classifier.features(words_of(e.text, None, {})))) for e in examples()]
    return hashlib.sha256(json.dumps([rows, list(labels()), vocabulary([])]).encode()).hexdigest()


def vocabulary(clauses):
    """The ordinary words, commonest first."""
    counts = Counter(
        part for words in clauses for w in words if w.kind != "person" for part in w.text.split()
    )
    listed = data.table("vocabulary")
    phrases = [text for kind in listed["mentions"].values() for text in kind.values()]
    for text in (
        listed["grammar"],
        *listed["families"].values(),
        *listed["numbers"],
        *listed["hours"],
        *phrases,
    ):
        counts.update(text.replace(",", " ").split())
    return [word for word, _ in counts.most_common()]


def fit(rows, clauses):
    """The features, the outputs and their weights. Each part of a label has a model, as has mood."""
    encoder = MultiLabelBinarizer(sparse_output=True)
    matrix = normalize(encoder.fit_transform([sorted(classifier.features(words)) for words in clauses]))
    targets = np.array([(*classifier.parts(row.label), row.mood) for row in rows])
    outputs, blocks = [], []
    for wanted, share in zip(targets.T, SHARES, strict=True):
        model = LinearSVC(C=3, multi_class="crammer_singer", tol=0.3, fit_intercept=False, random_state=0)
        model.fit(matrix[wanted != ""], wanted[wanted != ""])
        outputs += model.classes_.tolist()
        blocks.append(sparse.csr_array(model.coef_ * (abs(model.coef_) > SMALLEST_WEIGHT)) * share)
    return encoder.classes_, outputs, sparse.vstack(blocks).T.tocsr()


def pack(rows, clauses, calibration, stamp=""):
    names, outputs, weights = fit(rows, clauses)
    keys = np.array([classifier.key(name) for name in names], "<u4")
    order = [row for row in np.argsort(keys, kind="stable") if weights.indptr[row + 1] > weights.indptr[row]]
    weights = weights[order]
    scale = abs(weights.data).max() / 127
    arrays = (
        keys[order],
        weights.indptr.astype("<u4"),
        weights.indices.astype("<u2"),
        np.rint(weights.data / scale).astype("i1"),
    )
    header = {
        "version": 1,
        "fingerprint": stamp,
        "outputs": outputs,
        "words": vocabulary(
            [w for row, w in zip(rows, clauses, strict=True) if not row.label.endswith("noise")]
        ),
        "scale": round(scale, 6),
        "calibration": [round(value, 3) for value in calibration],
        "sizes": [part.nbytes for part in arrays],
    }
    return zlib.compress(json.dumps(header).encode() + b"\n" + b"".join(part.tobytes() for part in arrays))


def hold_out(rows, clauses):
    """A fifth of the examples, each as read by a model of the rest."""
    is_held = [index // RUN % 5 == 0 for index in range(len(rows))]
    kept = [index for index, held in enumerate(is_held) if not held]
    model = classifier.Classifier(pack([rows[i] for i in kept], [clauses[i] for i in kept], [0, 1, 0, 0, 0]))
    held = list(compress(rows, is_held))
    return held, [model.classify(words_of(row.text, model.known, {})) for row in held]


@click.command(help=__doc__)
@click.option("--errors", is_flag=True, help="List the examples that were misread while held out.")
def main(errors):
    rows = examples()
    clauses = [words_of(row.text, None, {}) for row in rows]
    held, guesses = hold_out(rows, clauses)
    is_right = np.array([guess.ranking[0][0] == row.label for guess, row in zip(guesses, held, strict=True)])
    signs = np.array([guess.evidence for guess in guesses])
    calibration = LogisticRegression(fit_intercept=False).fit(signs, is_right).coef_[0]
    confidence = special.expit(signs @ calibration)
    for row, guess, chance in zip(held, guesses, confidence, strict=True):
        if errors and guess.ranking[0][0] != row.label:
            click.echo(f"{chance:.2f} {row.label} read as {guess.ranking[0][0]}: {row.text}")
    click.echo(
        f"{len(rows)} examples of {len(labels())} labels; {is_right.mean():.1%} read rightly when held out"
    )
    for name, floor in (("sure", SURE), ("firm", FIRM)):
        above = confidence >= floor
        click.echo(f"{name} of {above.mean():.1%}, and right in {is_right[above].mean():.1%} of those")
    (FOLDER / "weights.bin").write_bytes(pack(rows, clauses, calibration, fingerprint()))


if __name__ == "__main__":
    main()
