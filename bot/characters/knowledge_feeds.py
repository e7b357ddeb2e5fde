"""The documents of knowledge feeds, and which of them a `knowledgeTag` takes in."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bot.characters.sauti import FeedDocument, KnowledgeFeed, Template
from policies.tasks.places import words_of


class FeedEntry(NamedTuple):
    feed_id: str
    document: FeedDocument

    def is_under(self, knowledge_tag: str) -> bool:
        """As a tag, as the start of a label that is a path, or as a path whose every step is a label."""
        steps = _steps(knowledge_tag)
        paths = [_steps(label) for label in (self.feed_id, self.document.doc_id, *self.document.tags)]
        if any(path[: len(steps)] == steps for path in paths):
            return True
        return set(steps) <= {step for path in paths for step in path}

    def places_under(self, prefix: str) -> list[str]:
        """What follows the prefix in its labels: `shop`, in `loc_shop` or `town/places/shop`."""
        start = f"{words_of(prefix)} "
        own = map(words_of, (self.document.doc_id, *self.document.tags))
        return [words.removeprefix(start) for words in own if words.startswith(start)]


def _steps(path: str) -> list[str]:
    """A folder is plural where a tag is singular."""
    return [words_of(step).removesuffix("s") for step in re.split(r"[/\\]", path) if words_of(step)]


def feed_entries(templates: Iterable[Template]) -> list[FeedEntry]:
    feeds = (template for template in templates if isinstance(template, KnowledgeFeed))
    return [FeedEntry(feed.feed_id, document) for feed in feeds for document in feed.documents]
