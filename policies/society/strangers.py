"""News and invitations in anybody's plain English: being asked for them, and being told them."""

import re

from policies.situation import Situation
from policies.society import gatherings, news, responses
from policies.society.draft import Draft
from policies.society.memory import Gathering, News, SocietyMemory
from policies.society.phrases import data, news_kinds
from policies.society.relationships import called, reason_for
from policies.talk import facts
from policies.talk.document_search import look_up, stems
from policies.talk.memory import Heard
from policies.talk.reader import Clause, Reading
from policies.talk.table import has
from policies.talk.text import plain_name, sentences
from policies.talk.understanding import read_line
from policies.tasks.places import mentions, seconds_until
from policies.tasks.vocabulary import LONGEST_ANNOUNCEMENT
from relay_client.state import GAME_SECONDS_PER_SECOND
from relay_client.text import utf16_length

_WORTH_REPEATING = (
    *(f"news.third.{topic}" for topic in ("death", "arrest", "job", "trouble", "newcomer")),
    *(f"news.city.{topic}" for topic in ("dry", "stock", "petition")),
)
_OPEN_TOPICS = ("news", "other", "opinion", "known", "more", "duration", "experience", "person", "wellbeing")
_CLOCK = re.compile(r"\b([01]?\d|2[0-3])[:.h]([0-5]\d)\b(?! ?pm)", re.IGNORECASE)


def _cue(name: str) -> str:
    return str(data("cues.toml")[name])


def _has_cue(text: str, name: str) -> bool:
    return re.search(_cue(name), text, re.IGNORECASE | re.VERBOSE) is not None


def _invitation(now: Situation, heard: Heard, reading: Reading) -> Gathering | None:
    """A building and a time, with words that ask more than one to come."""
    clauses, text = reading.clauses, heard.text
    if not _has_cue(text, "gathering") or _has_cue(text, "no_invitation"):
        return None
    kind = next((kind for each in clauses for kind in each.places if kind in facts.BUILDINGS), "")
    place = now.atlas.building_or_guess(kind) or (now.inside if has(text, "here") else None)
    hour = next((each.hour for each in clauses if each.hour is not None), None)
    minutes = next((each.minutes for each in clauses if each.minutes), None)
    if found := _CLOCK.search(text):
        hour = int(found[1]) + int(found[2]) / 60
    elif hour is None and minutes and now.hour is not None:
        hour = now.hour + minutes * GAME_SECONDS_PER_SECOND / 60
    if place is None or hour is None:
        return None
    clock = "{:02}:{:02}".format(*divmod(round(hour * 60) % (24 * 60), 60))
    if (wait := seconds_until(now, clock)) is None:
        return None
    named = re.search(_cue("host"), text, re.VERBOSE)
    by = plain_name((named and (named[1] or named[2])) or heard.name)
    gathering = gatherings.learn(now, by or "somebody", gatherings.place_name(now, place), clock, wait)
    gathering.note_asked(heard.speaker)
    return gathering


def _message(now: Situation, heard: Heard) -> str:
    """What is left of a line that offers news, or asks for it to be passed on. Abuse is not passed on."""
    if (
        not _has_cue(heard.text, "pass_on")
        or _has_cue(heard.text, "secret")
        or _has_cue(heard.text, "own_offer")
    ):
        return ""
    flags, name = re.IGNORECASE | re.VERBOSE, re.escape(news.my_name(now))
    kept = []
    for sentence in sentences(heard.text):
        rest = re.sub(_cue("greeting").replace("NAME", name or "(?!)"), "", sentence, flags=flags)
        rest, cues = re.subn(
            rf"(?:{_cue('asking')})?(?:{_cue('pass_on')})(?:{_cue('that')})", " ", rest, flags=flags
        )
        rest = rest.strip(" ,:;-")
        if len(rest.split()) > 2 and (cues or "?" not in rest):
            kept.append(f"{rest[0].upper()}{rest[1:].rstrip('?')}{'.' * (rest[-1] not in '.!')}")
    text = " ".join(kept)
    if not text or any(c.is_firm and c.topic in ("insult", "instruct") for c in read_line(now, text).clauses):
        return ""
    return found[1] if (found := re.fullmatch(r"[\"\u201c](.+)[\"\u201d]\.?", text)) else text


def _keep(now: Situation, heard: Heard, kind: str, text: str) -> News | None:
    if utf16_length(text) > LONGEST_ANNOUNCEMENT:
        return None
    name = plain_name(heard.name) or "somebody"
    # What it announced or heard may come back to it in somebody's own words.
    words = set(stems(text))
    same = (each for each in SocietyMemory.of(now).news if len(words) > 2 and words <= set(stems(each.what)))
    item = next(same, None) or news.learn(now, kind, name, text, source=name)
    news.note_known(now, item, [heard.speaker])
    return item


def overhear(now: Situation, heard: Heard) -> None:
    """A line to everybody, which gets no answer."""
    if _has_cue(heard.text, "gathering") and (found := _invitation(now, heard, read_line(now, heard.text))):
        gatherings.decide(now, found)
    elif message := _message(now, heard):
        _keep(now, heard, "announcement", message)


def _asked_about(now: Situation, reading: Reading, questions: str, is_open: bool) -> News | None:
    asked = set(stems(questions)) - set(stems(f"{_cue('empty')} {news.my_name(now)}"))

    def likeness(item: News) -> float:
        kind = news_kinds()[item.kind]
        shared = len(asked & set(stems(f"{item.who} {item.what}"))) + has(questions, kind.words)
        return shared + kind.weight / 20 + item.number / 1e6 if shared else 0

    best = max(SocietyMemory.of(now).news, key=likeness, default=None)
    if best is None or not likeness(best):
        return None
    # Asked what it has heard, half the words will do. Otherwise the question must be about little else.
    share = int(likeness(best)) / max(1, len(asked))
    if _has_cue(questions, "asks_news"):
        return best if share >= 0.5 or likeness(best) >= 2 else None
    is_telling = best.kind in ("announcement", "hearsay", "death", "arrest")
    return best if is_telling and is_open and (share >= 0.5 or likeness(best) >= 2) else None


def _has_a_subject(now: Situation, questions: str) -> bool:
    """Whether it asks about something, and not just for news."""
    found = re.search(_cue("asks_about"), questions, re.IGNORECASE | re.VERBOSE)
    is_named = found and set(stems(found[1])) - set(stems(f"{_cue('empty')} {news.my_name(now)}"))
    return bool(is_named) or any(has(questions, news_kinds()[kind].words) for kind in ("death", "arrest"))


def _is_about_the_city(now: Situation, asking: list[Clause], questions: str) -> bool:
    """Then the talk engine may know more than the news does."""
    is_named = any(each.places or each.goods or each.jobs or each.needs for each in asking)
    return is_named or has(questions, "job, work, price, petition") or bool(look_up(now, questions))


def _asks_for_news(questions: str) -> bool:
    return _has_cue(questions, "asks_news") and not _has_cue(questions, "asks_something_else")


def _answer_question(draft: Draft, reading: Reading) -> None:
    now, memory = draft.now, draft.memory
    asking = [each for each in reading.clauses if each.act in ("question", "request") or "?" in each.text]
    # Asked what they told it, the talk engine has their own words, with any correction.
    asking = [each for each in asking if not (each.topic == "told" and has(each.text, "i told, i said"))]
    is_terse = len(reading.text.split()) < 4 or has(reading.text, "tell me")
    questions = " ".join(each.text for each in asking) or reading.text * is_terse
    is_open = all(each.topic in _OPEN_TOPICS or not each.is_firm for each in asking)
    last = next((each for each in memory.news if each.number == draft.chat.news), None)
    ahead = [each for each in memory.gatherings if each.at > now.time]
    if _has_cue(questions, "asks_after_it"):
        return
    if last and _has_cue(questions, "asks_source"):
        draft.ask("source" if last.source else "witness", who=last.source)
    elif ahead and _has_cue(questions, "asks_gathering"):
        gathering = min(
            ahead,
            key=lambda each: (
                not (mentions(questions, each.host) or mentions(questions, each.place)),
                each.at,
            ),
        )
        gatherings.describe(draft, gathering)
        if gathering.is_coming and not news.is_me(now, gathering.host):
            draft.remark("accept", place=gathering.place, clock=gathering.clock)
    elif item := _asked_about(now, reading, questions, is_open):
        news.tell(draft, item, with_lead=False)
    elif _has_cue(questions, "asks_gathering") and is_open:
        draft.ask("no_gathering")
    elif reading.find("question", "news") or (is_open and _asks_for_news(questions)):
        if not _has_a_subject(now, questions):
            _tell_the_latest(draft)
        elif _has_cue(questions, "asks_hearsay") and not _is_about_the_city(now, asking, questions):
            draft.ask("never_heard")
    elif (clause := reading.find("question", "person")) and clause.people:
        other = called(now, clause.people[0])
        if other and reason_for(now.memory, other):
            responses.tell_view(draft, other.name)


def _tell_the_latest(draft: Draft) -> None:
    """Somebody who asks may have missed it, whoever was standing near when it was told."""
    now, person = draft.now, draft.person
    told = [each for each in draft.memory.news if f"news {each.number}" not in draft.chat.topics]
    told = [each for each in told if person.name not in (each.who, each.source) or not person.name]
    item = max(told, key=lambda each: (news_kinds()[each.kind].weight, each.at), default=None)
    gathering = gatherings.open_to(now, person.id, person.name)
    if gathering and not (item and news_kinds()[item.kind].weight >= news.IMPORTANT):
        gatherings.invite(draft, gathering)
    elif item:
        draft.chat.topics.append(f"news {item.number}")
        news.tell(draft, item)


def answer(draft: Draft, heard: Heard) -> None:
    """Leaves the draft empty for a line that is the talk engine's to answer."""
    now, reading = draft.now, read_line(draft.now, heard.text)
    invited = next((each for each in draft.memory.gatherings if each.clock == draft.chat.invited_to), None)
    draft.chat.invited_to = ""
    if gathering := _invitation(now, heard, reading):
        gatherings.answer(draft, gathering)
    elif message := _message(now, heard):
        item = _keep(now, heard, "announcement", message)
        # News that is only offered gets the talk engine's reaction.
        if _has_cue(heard.text, "asks_to_pass_on"):
            draft.ask("will_pass_on" if item else "too_long", most=str(LONGEST_ANNOUNCEMENT))
    elif invited and "?" not in heard.text and _has_cue(heard.text, "declines"):
        draft.remark("pity")
    elif invited and "?" not in heard.text and _has_cue(heard.text, "accepts"):
        invited.note_promise(heard.speaker)
        draft.remark("glad")
    else:
        _answer_question(draft, reading)
        for clause in () if _has_cue(heard.text, "secret") else reading.clauses:
            if clause.label in _WORTH_REPEATING and clause.is_firm and len(clause.text.split()) > 2:
                _keep(now, heard, "hearsay", clause.text)
