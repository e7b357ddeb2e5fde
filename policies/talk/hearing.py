"""Hears each line once, whichever way it comes: `audible`, an event, `recent_speech` or a notification."""

import re
import zlib
from functools import lru_cache

from policies.inputs import Signal
from policies.knowledge.atlas import apart
from policies.situation import Situation
from policies.talk import agreements, gifts, limits, model, speaking
from policies.talk.memory import Heard, TalkMemory
from policies.talk.persona import Persona
from policies.talk.reader.classifier import MOST_EARLIER_LINES
from policies.talk.text import plain_name, tidy
from relay_client import Event
from relay_client.actions import Give, Speak
from relay_client.payloads import SpeechHeard, read_payload

_COMPANY_RANGE = 150
_ECHO = 45.0
"""The city lets nobody repeat a line sooner than this."""
_AWAY = 200.0
_LONGEST_EXTERNAL_VOICE = 3600.0
_MOST_ECHOES = 64
_MOST_WAITING = 12
_LONGEST_LINE = 600
_OWN_BEHAVIOURS = ("reply", "converse", "keep_promise", "give_feedback")
_NOTIFIED = re.compile(r'(.{1,60}?) said to you: "(.+)"[^"]*', re.DOTALL)
_OPEN_CALL = re.compile(r"\b(any|some) ?(one|body)\b.*\?", re.IGNORECASE)
_NAMES_THAT_ARE_WORDS = frozenset(
    "will may hope mark bill rose grace sunny dawn art pat rob max guy summer spring berry bot so an".split()  # noqa: SIM905
)


def listen(now: Situation) -> None:
    talk, doing = TalkMemory.of(now), now.memory.doing
    if talk.fresh:
        talk.fresh = []
    if talk.hidden_documents:
        talk.hidden_documents = []
    if doing and doing[0] not in _OWN_BEHAVIOURS:
        talk.errand = doing[0]
    if now.results:
        _note_results(now)
    if now.state.audible:
        _hear_audible(now)
    if talk.in_flight:
        speaking.note_silence(now)
    if now.news:
        _hear_news(now)
    if now.me.recent_speech:
        _hear_listed(now)
    if now.state.notifications and not now.state.audible:
        _hear_notified(now)
    if talk.meeting:
        agreements.keep_meeting(now)
    talk.listened_at = now.time


def _note_results(now: Situation) -> None:
    for action, result in now.results:
        if isinstance(action, Speak):
            speaking.note_result(now, action, result)
        elif isinstance(action, Give) and result.ok:
            gifts.note_given(now, action.target_id, action.item_id)


def take(now: Situation, line: Heard) -> None:
    """Claim a fresh line, so that it gets no ordinary reply. Call it in an offer."""
    talk = TalkMemory.of(now)
    talk.waiting = [other for other in talk.waiting if other != line]


def _hear_audible(now: Situation) -> None:
    me = now.me.id
    for line in now.state.audible:
        if line.from_id == me:
            speaking.note_spoken(now, line.text[:_LONGEST_LINE], line.to)
        elif _is_new(now, line.from_id, line.text, line.message_id or ""):
            _hear(now, line.from_id, line.from_name, line.text, line.to, line.distance, line.volume)


def _hear_news(now: Situation) -> None:
    for news in now.news:
        if isinstance(news, Signal) and news.topic == "llm.reply":
            model.receive(now, news.data)
        elif isinstance(news, Signal) and news.topic == "voice.external":
            seconds = news.data.get("seconds")
            if isinstance(seconds, int | float):
                TalkMemory.of(now).external_voice_until = now.time + min(_LONGEST_EXTERNAL_VOICE, seconds)
        elif not isinstance(news, Event):
            continue
        elif news.event in ("gift_received", "trade_received"):
            gifts.note_received(now, news)
        elif news.event == "speech_heard":
            _hear_event(now, news)


def _hear_event(now: Situation, event: Event) -> None:
    speaker, text = event.data.get("from_id"), event.data.get("text")
    is_line = isinstance(speaker, str) and isinstance(text, str) and speaker != now.me.id
    if is_line and _is_new(now, str(speaker), str(text)) and (line := read_payload(SpeechHeard, event.data)):
        to = now.me.id if line.directed else None
        _hear(now, line.from_id, line.from_name, line.text, to, line.distance, line.volume)


def _hear_listed(now: Situation) -> None:
    """Entries stay for ten minutes, so after a time away only those whose speaker is still about count."""
    talk, entries = TalkMemory.of(now), now.me.recent_speech[-_MOST_ECHOES:]
    keys = [f"{_key(entry.from_id, entry.text)}@{entry.time}" for entry in entries]
    if keys == talk.listed:
        return
    unseen = [entry for entry, key in zip(entries, keys, strict=True) if key not in talk.listed]
    talk.listed = keys
    is_backlog = now.time - talk.listened_at > _AWAY
    awaited = [each.id for each in now.me.awaiting_reply_from]
    for entry in {entry.from_id: entry for entry in unseen if entry.from_id != now.me.id}.values():
        known = talk.people.get(entry.from_id)
        is_about = entry.from_id in awaited or now.person(entry.from_id)
        is_answered = known and any(not mine and text == tidy(entry.text) for mine, text in known.lines[-2:])
        if (is_about or not is_backlog) and not is_answered and _is_new(now, entry.from_id, entry.text):
            _hear(now, entry.from_id, entry.from_name, entry.text, now.me.id, 0, entry.volume)


def _hear_notified(now: Situation) -> None:
    """A notification has no id, so it counts only when the name is that of one resident in sight."""
    for notification in now.state.notifications:
        if " said to you" in notification and (found := _NOTIFIED.fullmatch(notification[:1000])):
            named = [person for person in now.people if person.name == found[1]]
            known = TalkMemory.of(now).people.get(named[0].id) if named else None
            is_heard = known and now.time - known.answered_at < 5
            if len(named) == 1 and not is_heard and _is_new(now, named[0].id, found[2]):
                _hear(now, named[0].id, found[1], found[2], now.me.id, now.distance(named[0]), "normal")


def _key(speaker: str, text: str) -> str:
    return str(zlib.crc32(f"{speaker} {text}".encode("ascii", "replace")))


def _is_new(now: Situation, speaker: str, text: str, message_id: str = "") -> bool:
    echoes, key = TalkMemory.of(now).echoes, _key(speaker, text)
    earlier = echoes.pop(key, None)
    is_echo = earlier is not None and now.time - earlier[0] < _ECHO
    if earlier and earlier[1] and message_id:
        is_echo = earlier[1] == message_id[:40]
    echoes[key] = (now.time, message_id[:40] or (earlier[1] if earlier and is_echo else ""))
    if len(echoes) > _MOST_ECHOES:
        del echoes[next(iter(echoes))]
    return not is_echo


def _hear(
    now: Situation, speaker: str, name: str, text: str, to: str | None, distance: float, volume: str
) -> None:
    if not to and speaker in now.team.ignored_speakers:
        return
    talk, text = TalkMemory.of(now), text[:_LONGEST_LINE]
    if distance <= _COMPANY_RANGE:
        talk.last_line_at = now.time
    is_for_me = to == now.me.id or (not to and _calls_on_me(now, speaker, text, distance))
    line = Heard(speaker, name[:60], text, now.time, to or "", distance, volume)
    talk.fresh.append(line)
    if is_for_me:
        answer(now, line)


def answer(now: Situation, line: Heard) -> None:
    """Treat a line as meant for it, if it is not so treated already."""
    if line.is_for_me:
        return
    talk, line.text, line.is_for_me = TalkMemory.of(now), tidy(line.text), True
    person = talk.person(line.speaker, plain_name(line.name))
    person.ignored_openers = 0
    person.answered_at = now.time if line.to == now.me.id else person.answered_at
    person.note_line(line.text, is_mine=False)
    now.signal("speech", {"person_id": person.id, "name": tidy(line.name), "text": line.text, "mine": False})
    if limits.will_answer(now, person):
        limits.meet(now, person)
        person.current.heard = [*person.current.heard[-MOST_EARLIER_LINES:], line.text]
        person.current.labels = [*person.current.labels[-MOST_EARLIER_LINES:], []]
        talk.waiting.append(line)
        del talk.waiting[:-_MOST_WAITING]


@lru_cache(maxsize=512)
def _name_pattern(*names: str) -> re.Pattern[str]:
    spellings = [
        re.escape(name.capitalize()) if name.lower() in _NAMES_THAT_ARE_WORDS else f"(?i:{re.escape(name)})"
        for name in names
        if name
    ]
    return re.compile(rf"(?<!\w)(?:{'|'.join(spellings) or '(?!)'})(?!\w|['\u2019]\w)")


def _calls_on_me(now: Situation, speaker: str, text: str, distance: float) -> bool:
    """By name, or by a question for anybody when no teammate stands nearer."""
    if speaker in now.memory.team.mates:
        return False
    if _name_pattern(now.memory.name, Persona.of(now).name).search(text):
        return True
    if "?" not in text or distance > _COMPANY_RANGE or not _OPEN_CALL.search(text):
        return False
    caller = now.person(speaker)
    others = (other for other in now.people if other is not caller and other.id in now.memory.team.mates)
    return caller is not None and all(apart(other, caller) >= now.distance(caller) for other in others)
