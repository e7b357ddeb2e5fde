"""A line being put together, in the resident's own voice."""

from policies.clock import LONG_AGO, MINUTE
from policies.situation import Situation
from policies.society import phrases
from policies.society.memory import Chat, SocietyMemory
from policies.society.temperament import temperament
from policies.talk.memory import Acquaintance
from policies.talk.persona import Persona
from policies.talk.text import addressed_once, capital, cut, fits
from policies.talk.voice import styled, without_contractions

_CHAT_IS_OVER_AFTER = 60.0
_MOST_OWN_WORDS = 32
_LEADS = ("news", "debate", "invite", "mine", "hello", "hello_friend")
_LEADS_REST = 45 * MINUTE
"""A mere lead-in is left out sooner than repeated."""


def recent_key(text: str) -> str:
    return without_contractions(text)[-24:]


def wording(now: Situation, key: str, **slots: str) -> str:
    """The one that it has said or heard least lately."""
    memory, voices = SocietyMemory.of(now), phrases.voices()
    mine = temperament(now).voices[: 1 if key.startswith("answer.") else None]
    choices = phrases.shared().get(key) or [each for voice in mine for each in voices[voice].get(key, ())]
    choices = list(choices or voices["plain"][key])
    now.random.shuffle(choices)
    chosen = min(choices, key=lambda each: memory.recent.get(recent_key(each), LONG_AGO))
    if key in _LEADS and now.time - memory.recent.get(recent_key(chosen), LONG_AGO) < _LEADS_REST:
        return ""
    memory.note_recent(recent_key(chosen), now.time)
    text = styled(now, chosen if slots.get("name") else chosen.replace(", {name}", ""))
    text = text.format_map({**slots, "name": slots.get("name") or "neighbour"})
    return text if key.startswith("excuse_") else capital(text)


def chat_with(now: Situation, person_id: str) -> Chat:
    """The conversation in hand with them, begun if need be."""
    memory = SocietyMemory.of(now)
    memory.chats = {key: c for key, c in memory.chats.items() if now.time - c.at < _CHAT_IS_OVER_AFTER}
    return memory.chats.setdefault(person_id, Chat(now.time))


class Draft:
    def __init__(self, now: Situation, person: Acquaintance) -> None:
        self.now, self.person = now, person
        self.memory = SocietyMemory.of(now)
        self.neighbour, self.chat = self.memory.neighbour(person.id), chat_with(now, person.id)
        self.awaits_answer = False
        self._parts: list[tuple[str, bool]] = []

    def __bool__(self) -> bool:
        return bool(self._parts)

    def remark(self, key: str, **slots: str) -> None:
        """Something that may be dropped for room, or reworded by a model."""
        if text := wording(self.now, key, name=self.person.name, **slots):
            self._parts.append((text, False))

    def state(self, key: str, **slots: str) -> None:
        """Something that the hearer must be able to read back."""
        self._parts.append((wording(self.now, key, name=self.person.name, **slots), True))

    def ask(self, key: str, **slots: str) -> None:
        """Likewise, and it then leaves the turn to them."""
        self.state(key, **slots)
        self.awaits_answer = True

    def own_words(self, text: str, *, is_needed: bool = False) -> None:
        """From its persona. Double quotes are kept for words that it passes on."""
        if text := cut(text[:600].replace('"', "'"), _MOST_OWN_WORDS):
            ended = text if text.rstrip("'").endswith((".", "!", "?")) else f"{text}."
            self._parts.append((styled(self.now, capital(ended)), is_needed))

    def finish(self) -> tuple[str, str]:
        """The line, and its end from the first thing that must stand word for word."""
        parts, limit = self._parts, Persona.of(self.now).max_words
        while len(parts) > 1 and not fits(" ".join(text for text, _ in parts), limit):
            spare = next((part for part in parts if not part[1]), None)
            if spare is None:
                break
            parts.remove(spare)
        start = next((index for index, part in enumerate(parts) if part[1]), len(parts) - 1)
        lead, kept = (" ".join(text for text, _ in some) for some in (parts[:start], parts[start:]))
        line = f"{addressed_once(lead, self.person.name)} {kept}".strip()
        return (line, kept) if fits(line) else (cut(line), cut(line))
