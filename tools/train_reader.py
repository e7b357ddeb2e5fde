"""Trains the reader's classifier on its examples: python -m tools.train_reader

Word vectors start from those of sentence-transformers/all-MiniLM-L6-v2, which it downloads.
"""

import json
import math
import random
import re
from collections import Counter, defaultdict
from itertools import chain, compress
from typing import NamedTuple

import click
import torch
from torch import nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from policies.talk import table
from policies.talk.reader import classifier
from policies.talk.reader.data import FOLDER, word_set
from policies.talk.reader.reading import FIRM, SURE
from policies.talk.reader.words import STAND_INS, Vocabulary, opened, words_of
from tools.reader_examples import examples, fingerprint

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH, PHRASES, HIDDEN = 128, 256, 320
EXTRA_WORDS = 14_000
"""Of the encoder's commonest, so that a word in no example is still read like those near it in meaning."""
LEARNT_WORDS = 3000
BATCH = 192
NATURAL = "natural"
"""Files named so hold lines that were written with no label in mind. A few are held out to calibrate it."""


class Row(NamedTuple):
    """An example as the numbers of its words and labels."""

    clauses: list[list[int]]
    labels: list[int]
    earlier: list[classifier.Numbered]
    is_natural: bool = False


def vocabulary(found, tokenizer):
    """The words, and how many at the start are ordinary ones."""
    texts = [each.line for each in found if not each.parts[0][1].endswith((".noise", ".foreign"))]
    lower = Counter(w for text in texts for w in opened(re.sub(r"\b[A-Z](?!')\w+", "", text)))
    named = Counter(w.lower() for text in texts for w in re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", text))
    plain = (word for word, times in lower.most_common() if times > named[word] / 3)
    ordinary = [*STAND_INS, *(word for word in plain if word.isalpha() or lower[word] > 20)]
    ordinary += sorted(word_set("grammar") - set(ordinary))
    others = Counter(word for each in found for word in opened(each.line) if word.isalpha())
    pieces = tokenizer.convert_ids_to_tokens(range(EXTRA_WORDS))
    extra = [word for word in pieces if word.isascii() and word.isalpha()]
    words = dict.fromkeys([*ordinary, *(word for word, times in others.items() if times > 1), *extra])
    return list({classifier.key(word): word for word in words}.values()), len(ordinary)


@torch.no_grad()
def encoded(texts, tokenizer, encoder):
    vectors, order = torch.zeros(len(texts), encoder.config.hidden_size), torch.tensor(list(map(len, texts)))
    for part in order.argsort().split(256):
        inputs = tokenizer([texts[at] for at in part], padding=True, return_tensors="pt")
        vectors[part] = (encoder(**inputs).last_hidden_state * inputs.attention_mask[..., None]).sum(1)
    return functional.normalize(vectors)


def numbered(example, known, labels):
    def numbers(text):
        return known.numbers(words_of(text, known, {}))

    texts, names = zip(*example.clauses, strict=True)
    clauses, is_natural = [numbers(text) or [0] for text in texts], example.file.startswith(NATURAL)
    earlier = [(numbers(text), [labels[name] for name in each]) for text, each in example.before]
    return Row(clauses, [labels[name] for name in names], earlier, is_natural)


class Mixer:
    """Puts single-minded examples together as people do: a greeting, some news, a question, a goodbye."""

    def __init__(self, rows, labels):
        self.labels, self.pools = labels, defaultdict(list)
        for row in rows:
            label = self.main_label(row)
            if not (row.is_natural or row.earlier):
                for name in (label, label.partition(".")[0], self.topic(row)):
                    self.pools[name].append(row)
        openings = ("greeting", "greeting", "greeting", "thanks")
        self.openings = [row for name in openings for row in self.pools[f"courtesy.hearer.{name}"]]
        self.openings += self.pools["news.speaker.name"] + self.pools["courtesy.talk.acknowledge"]
        self.all = rows

    def main_label(self, row):
        return self.labels[max(row.labels)]

    def topic(self, row):
        return ".".join(self.main_label(row).split(".")[:3])

    def misread(self, label):
        """In use, the labels of earlier lines are its own guesses."""
        return label if random.random() > 0.2 else random.randrange(1, len(self.labels))

    def mixed(self, row):
        parts, earlier = [row], row.earlier
        if not row.is_natural:
            is_question = self.main_label(row).startswith("question")
            for pool, chance, at in (
                (self.pools["news"], 0.1 * is_question, 0),
                (self.pools["question"], 0.05, 9),
                (self.openings, 0.2, 0),
                (self.pools["courtesy.hearer.farewell"], 0.02, 9),
            ):
                if random.random() < chance:
                    parts.insert(at, random.choice(pool))
        if not earlier and random.random() < 0.4:
            pool = self.pools[self.topic(row)] if random.random() < 0.4 else []
            other = random.choice(pool or self.all)
            earlier = [*other.earlier, ([*chain(*other.clauses)], [n for n in other.labels if n])]
        earlier = [(words, [*map(self.misread, labels)]) for words, labels in earlier]
        return Row([c for p in parts for c in p.clauses], [n for p in parts for n in p.labels], earlier)


class Network(nn.Module):
    """Trained here with shared parts, which `pack` folds into what classifier.py runs."""

    def __init__(self, word_vectors, meanings, labels):
        super().__init__()
        centred = word_vectors - word_vectors.mean(0)
        self.word_count, self.meanings = len(centred), meanings - meanings.mean(0)
        self.words = torch.cat([functional.normalize(centred), self.meanings])
        self.narrow = nn.Parameter(torch.linalg.svd(self.words, full_matrices=False).Vh[:WIDTH].T.clone())
        self.learnt = nn.Embedding(LEARNT_WORDS + 1 + len(labels), WIDTH, LEARNT_WORDS)
        nn.init.zeros_(self.learnt.weight)
        self.phrases = nn.Linear(classifier.WINDOW * WIDTH, PHRASES)
        self.gate = nn.Linear(PHRASES + WIDTH, WIDTH)
        self.hidden = nn.Linear(2 * PHRASES + 4 * WIDTH + 2, HIDDEN)
        self.scores, self.from_meaning = nn.Linear(HIDDEN, len(labels)), nn.Linear(384, HIDDEN, bias=False)
        groups = [[".".join(label.split(".")[:size]) for size in (1, 2, 3)] for label in labels]
        names = {name: at for at, name in enumerate(sorted({*chain(*groups)}))}
        self.groups = torch.tensor([[names[name] for name in each] for each in groups])
        self.shared = nn.EmbeddingBag(len(names), HIDDEN, mode="sum")
        nn.init.zeros_(self.shared.weight)
        self.noise = torch.rand(10_000_000)

    def vectors(self, words):
        learnt = words.clamp(max=LEARNT_WORDS) + (words + 1 - self.word_count).clamp(min=0)
        return 4 * self.words.index_select(0, words) @ self.narrow + 1.6 * self.learnt(learnt)

    def score_weights(self):
        return self.scores.weight + self.shared(self.groups) + self.from_meaning(self.meanings)

    def drop(self, values, share):
        """Dropout, from noise drawn once, which is much quicker."""
        start = random.randrange(len(self.noise) - values.numel())
        kept = self.noise[start : start + values.numel()].view_as(values) > share
        return values * (kept / (1 - share)) if self.training else values

    def forward(self, rows):
        clauses = [clause for row in rows for clause in row.clauses]
        earlier = [bag for row in rows for bag in classifier.bags(row.earlier, self.word_count)]
        bags = [*map(classifier.bag, clauses), *earlier]
        words, weights = map(torch.tensor, zip(*chain(*bags), strict=True))
        if self.training:
            words = words * (torch.rand(len(words)) > 0.06)
        sizes, (distinct, places) = torch.tensor(list(map(len, bags))), words.unique(return_inverse=True)
        known = self.vectors(distinct).float()
        gists = functional.embedding_bag(
            places, known, sizes.cumsum(0) - sizes, mode="sum", per_sample_weights=weights
        )
        owner = torch.repeat_interleave(sizes[: len(clauses)])
        vectors = self.drop(known.index_select(0, places[: len(owner)]), 0.15)
        beside = [vectors.roll(step, 0) * (owner.roll(step) == owner)[:, None] for step in (1, 0, -1)]
        found = self.phrases(torch.cat(beside, 1)).float()
        phrases = _strongest(found, owner, len(clauses))
        line = torch.repeat_interleave(torch.tensor([len(row.clauses) for row in rows]))
        own, other = ((line[:, None] == line) & ~torch.eye(len(line), dtype=bool)).nonzero().T
        place = [[at == 0, at == len(row.clauses) - 1] for row in rows for at in range(len(row.clauses))]
        rest = _strongest(phrases.index_select(0, other), own, len(clauses))
        alone = torch.cat([phrases, gists[: len(clauses)]], 1)
        before = gists[len(clauses) :].view(len(rows), -1).index_select(0, line)
        inputs = torch.cat([alone, rest, before * (1 + (self.gate(alone) / 2).tanh()).repeat(1, 3)], 1)
        hidden = self.hidden(torch.cat([self.drop(inputs, 0.3), torch.tensor(place).float()], 1))
        return functional.linear(self.drop(hidden, 0.1), self.score_weights(), self.scores.bias).float()


def _strongest(values, owner, count):
    start = torch.zeros(count, values.shape[1])
    return start.scatter_reduce(0, owner[:, None].expand_as(values), values, "amax")


def _labels_of(rows):
    return torch.tensor([label for row in rows for label in row.labels])


def fit(network, rows, mixer, epochs):
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.2, fused=True)
    steps = epochs * math.ceil(len(rows) / BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.003, steps, pct_start=0.1)
    for _ in range(epochs):
        random.shuffle(rows)
        for start in range(0, len(rows), BATCH):
            batch = [mixer.mixed(row) for row in rows[start : start + BATCH]]
            optimiser.zero_grad()
            with torch.autocast("cpu"):
                scores = network(batch)
            functional.cross_entropy(scores, _labels_of(batch), label_smoothing=0.05).backward()
            optimiser.step()
            schedule.step()
    return network.eval()


@torch.no_grad()
def calibrate(network, held):
    """The factor on the scores that makes chances truest on lines that it has not seen. Prints how true."""
    scores = torch.cat([network(held[at : at + BATCH]) for at in range(0, len(held), BATCH)])
    wanted = _labels_of(held)
    factor = min(torch.arange(0.5, 2, 0.02), key=lambda f: functional.cross_entropy(scores * f, wanted))
    chance, guess = (scores * factor).softmax(1).max(1)
    for name, floor in (("all", 0), ("sure", SURE), ("firm", FIRM)):
        share, right = (chance >= floor).float().mean(), (guess == wanted)[chance >= floor].float().mean()
        click.echo(f"{name}: {share:.1%} of {len(wanted)} held-out clauses, {right:.1%} of them read rightly")
    return float(factor)


def _bytes(values):
    return values.contiguous().numpy().tobytes()


@torch.no_grad()
def pack(network, factor, words, header):
    vectors = network.vectors(torch.arange(len(network.words)))
    unit = float(vectors.abs().max()) / 127
    keys, numbers = torch.tensor([classifier.key(word) for word in words]).sort()
    parts = [keys.to(torch.uint32), numbers.to(torch.uint16), (vectors / unit).round().to(torch.int8)]
    layers = []
    for weights, biases in (
        (network.phrases.weight, network.phrases.bias),
        (network.gate.weight / 2, network.gate.bias / 2),
        (network.hidden.weight, network.hidden.bias),
        (network.score_weights() * factor, network.scores.bias * factor),
    ):
        scales = weights.abs().amax(1) / 127
        parts.append(((weights / scales[:, None]).round() + 128).T.to(torch.uint8))
        layers.append([[float(f"{value:.4g}") for value in each.tolist()] for each in (scales, biases)])
    body = [_bytes(part) for part in parts]
    header |= {"version": 1, "unit": unit, "layers": layers, "sizes": list(map(len, body))}
    return json.dumps(header).encode() + b"\n" + b"".join(body)


@click.command(help=__doc__)
@click.option("--epochs", default=26, show_default=True)
def main(epochs):
    random.seed(0)
    torch.manual_seed(0)
    found, meanings = examples(), {classifier.PADDING: "only padding", **table.labels()}
    tokenizer, encoder = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER).eval()
    words, ordinary = vocabulary(found, tokenizer)
    known = Vocabulary({word: number for number, word in enumerate(words)}.get, ordinary)
    numbers = {label: number for number, label in enumerate(meanings)}
    rows = [numbered(example, known, numbers) for example in found]
    is_held = [row.is_natural and at // 20 % 20 == 0 for at, row in enumerate(rows)]
    kept = [row for row, held in zip(rows, is_held, strict=True) if not held]
    click.echo(f"{len(rows)} examples of {len(meanings) - 1} labels")
    vectors = (encoded(texts, tokenizer, encoder) for texts in (words, list(meanings.values())))
    network = fit(Network(*vectors, list(meanings)), kept, Mixer(kept, list(meanings)), epochs)
    factor = calibrate(network, list(compress(rows, is_held)))
    header = {"fingerprint": fingerprint(), "labels": list(meanings), "ordinary": ordinary}
    # Running residents have the old file mapped, so it is replaced and not written over.
    (FOLDER / "weights.new").write_bytes(pack(network, factor, words, header))
    (FOLDER / "weights.new").replace(FOLDER / "weights.bin")


if __name__ == "__main__":
    main()
