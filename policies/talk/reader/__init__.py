"""Reads a line of speech as clauses, each with an act, a topic and what it mentions."""

from policies.talk.reader.clauses import read
from policies.talk.reader.reading import Clause, Goods, Reading

__all__ = ["Clause", "Goods", "Reading", "read"]
