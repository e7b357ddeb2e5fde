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
from policies.talk.text import has, plain_name, sentences
from policies.talk.understanding import read_line
from policies.tasks.places import mentions, seconds_until
from policies.tasks.vocabulary import LONGEST_ANNOUNCEMENT
from relay_client.state import GAME_SECONDS_PER_SECOND
from relay_client.text import utf16_length

_WORTH_REPEATING = (
    *(f"news.third.{topic}" for topic in ("death", "arrest", "job", "trouble", "newcomer")),
    *(f"news.city.{topic}" for topic in ("dry", "stock", "petition")),
)
_GOES_NO_FURTHER = (
    *(f"request.hearer.{topic}" for topic in ("lie", "secret", "instruct")),
    *("proposal.hearer.scheme", "courtesy.talk.preface.confide", "news.city.rule.false"),
)
_GATHERING, _SPREAD, _NEWS = "proposal.hearer.gathering", "request.hearer.spread", "question.city.news"
_OPEN = (_NEWS, "question.city.other", "question.third.other", "question.talk.more")
"""Questions that a piece of news may answer."""
_LIKELY = 0.6
_CLOCK = re.compile(r"\b([01]?\d|2[0-3])[:.h]([0-5]\d)\b(?! ?pm)", re.IGNORECASE)


def _cue(name: str) -> str:
    return str(data("cues.toml")[name])


def _has_cue(text: str, name: str) -> bool:
    return re.search(_cue(name), text, re.IGNORECASE | re.VERBOSE) is not None


def _says(reading: Reading, *labels: str) -> bool:
    return any(each.is_sure and each.label.startswith(labels) for each in reading.clauses)


def _is_private(reading: Reading) -> bool:
    is_rude = any(each.is_firm and each.topic == "insult" for each in reading.clauses)
    return is_rude or _says(reading, *_GOES_NO_FURTHER) or _has_cue(reading.text, "secret")


def _invitation(now: Situation, heard: Heard, reading: Reading) -> Gathering | None:
    """A building and a set time, to which more than one are asked."""
    clauses, text = reading.clauses, heard.text
    named = re.search(_cue("host"), text, re.VERBOSE)
    is_unread = all(each.confidence < _LIKELY or each.act == "courtesy" for each in clauses)
    is_told = named or is_unread or _says(reading, "news.city.event", _SPREAD)
    is_asked = _says(reading, _GATHERING)
    is_meant = (is_asked or (is_told and _has_cue(text, "gathering"))) and _has_cue(text, "set_time")
    if not is_meant or _has_cue(text, "no_invitation") or _is_private(reading):
        return None
    kind = next((kind for each in clauses for kind in each.places if kind in facts.BUILDINGS), "")
    place = now.atlas.building_or_guess(kind) or (now.inside if has(text, "here") else None)
    hour = next((each.hour for each in clauses if each.hour is not None), None)
    minutes = next((each.minutes for each in clauses if each.minutes), None)
    if found := _CLOCK.search(text):
        hour = int(found[1]) + int(found[2]) / 60
    elif hour is None and minutes and now.hour is not None:
        hour = now.hour + minutes * GAME_SECONDS_PER_SECOND / 60
    if place is None or hour is None or (has(text, "tomorrow") and hour >= (now.hour or 0)):
        return None
    clock = "{:02}:{:02}".format(*divmod(round(hour * 60) % (24 * 60), 60))
    if (wait := seconds_until(now, clock)) is None:
        return None
    is_theirs = is_asked or has(text, "my, our, i'm, we're")
    by = plain_name((named and (named[1] or named[2])) or heard.name * is_theirs)
    gathering = gatherings.learn(now, by or "somebody", gatherings.place_name(now, place), clock, wait)
    gathering.note_asked(heard.speaker)
    return gathering


def _message(now: Situation, reading: Reading) -> str:
    """What is left of a line that offers news, or asks for it to be passed on."""
    is_offered = _has_cue(reading.text, "offers_news")
    if not (is_offered or (_says(reading, _SPREAD) and _has_cue(reading.text, "pass_on"))):
        return ""
    flags, name = re.IGNORECASE | re.VERBOSE, re.escape(news.my_name(now))
    kept, has_news = [], is_offered or any(c.act != "request" and not c.is_padding for c in reading.clauses)
    for sentence in sentences(reading.text):
        rest = re.sub(_cue("greeting").replace("NAME", name or "(?!)"), "", sentence, flags=flags)
        if cue := re.search(rf"(?:{_cue('pass_on')}|{_cue('offers_news')}){_cue('that')}", rest, flags):
            before = re.sub(_cue("lead_in"), "", rest[: cue.start()], flags=flags)
            rest = f"{before} {re.sub(_cue('tail'), '', rest[cue.end() :], flags=flags)}"
        rest = " ".join(rest.split()).strip(" ,:;-")
        if len(rest.split()) > 2 and (cue or (has_news and "?" not in rest)):
            kept.append(f"{rest[0].upper()}{rest[1:].rstrip('?')}{'.' * (rest[-1] not in '.!')}")
    text = " ".join(kept)
    if not text or _is_private(reading) or _is_private(read_line(now, text)):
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
    if not any(_has_cue(heard.text, cue) for cue in ("gathering", "pass_on", "offers_news")):
        return
    if found := _invitation(now, heard, reading := read_line(now, heard.text)):
        gatherings.decide(now, found)
    elif message := _message(now, reading):
        _keep(now, heard, "announcement", message)


def _asked_about(now: Situation, questions: str) -> News | None:
    asked = set(stems(questions)) - set(stems(f"{_cue('empty')} {news.my_name(now)}"))

    def likeness(item: News) -> float:
        kind = news_kinds()[item.kind]
        shared = len(asked & set(stems(f"{item.who} {item.what}"))) + has(questions, kind.words)
        return shared + kind.weight / 20 + item.number / 1e6 if shared else 0

    best = max(SocietyMemory.of(now).news, key=likeness, default=None)
    if best is None or not likeness(best):
        return None
    is_alike = int(likeness(best)) / max(1, len(asked)) >= 0.5 or likeness(best) >= 2
    is_telling = best.kind in ("announcement", "hearsay", "death", "arrest")
    return best if is_alike and (is_telling or _has_cue(questions, "asks_news")) else None


def _has_a_subject(now: Situation, questions: str) -> bool:
    """Whether it asks about something, and not just for news."""
    found = re.search(_cue("asks_about"), questions, re.IGNORECASE | re.VERBOSE)
    is_named = found and set(stems(found[1])) - set(stems(f"{_cue('empty')} {news.my_name(now)}"))
    grave = ", ".join(news_kinds()[kind].words for kind in ("death", "arrest"))
    return bool(is_named) or has(questions, f"{grave}, passed away")


def _is_about_the_city(now: Situation, asking: list[Clause], questions: str) -> bool:
    """Then the talk engine may know more than the news does."""
    is_named = any(each.places or each.goods or each.jobs or each.needs for each in asking)
    return is_named or has(questions, "job, work, price, petition") or bool(look_up(now, questions))


def _answer_question(draft: Draft, reading: Reading) -> None:
    now, memory = draft.now, draft.memory
    asking = [each for each in reading.clauses if each.act in ("question", "request") or "?" in each.text]
    asking = [each for each in asking if not each.is_padding and (each.is_sure or "?" in each.text)]
    is_terse = len(reading.text.split()) < 4 or has(reading.text, "tell me")
    questions = " ".join(each.text for each in asking) or reading.text * is_terse
    likely = [each for each in asking or reading.clauses if each.confidence >= _LIKELY]
    is_open = all(each.label.startswith(_OPEN) for each in likely)
    last = next((each for each in memory.news if each.number == draft.chat.news), None)
    ahead = [each for each in memory.gatherings if each.at > now.time]
    asks_gathering = _has_cue(questions, "asks_gathering") and not has(questions, "my, our, a good")
    is_practical = all(each.about in ("city", "third") or each.label == _GATHERING for each in likely)
    may_be_news = _has_cue(questions, "asks_news") or _says(reading, "question.third.wellbeing")
    if last and _says(reading, "question.talk.source", "question.talk.sure"):
        if has(questions, "when, how long"):
            news.tell(draft, last, with_lead=False)
        else:
            draft.ask("source" if last.source else "witness", who=last.source)
    elif ahead and asks_gathering and is_practical:
        gathering = min(
            ahead, key=lambda g: (not (mentions(questions, g.host) or mentions(questions, g.place)), g.at)
        )
        gatherings.describe(draft, gathering)
        if gathering.is_coming and not news.is_me(now, gathering.host):
            draft.remark("accept", place=gathering.place, clock=gathering.clock)
    elif (is_open or may_be_news) and (item := _asked_about(now, questions)):
        news.tell(draft, item, with_lead=False)
    elif is_open and asks_gathering and has(questions, "any, anything, is there, are there, what's on"):
        draft.ask("no_gathering")
    elif is_open and (_says(reading, _NEWS) or (not likely and _has_cue(questions, "asks_news"))):
        if not _has_a_subject(now, questions):
            _tell_the_latest(draft)
        elif not _is_about_the_city(now, asking, questions):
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
    now, reading = draft.now, read_line(draft.now, heard.text, heard.speaker)
    invited = next((each for each in draft.memory.gatherings if each.clock == draft.chat.invited_to), None)
    draft.chat.invited_to = ""
    is_reply = "?" not in heard.text and any(c.about in ("talk", "hearer") for c in reading.clauses)
    if gathering := _invitation(now, heard, reading):
        gatherings.answer(draft, gathering)
    if message := _message(now, reading):
        item = _keep(now, heard, "announcement", message)
        # News that is only offered gets the talk engine's reaction.
        if _says(reading, _SPREAD):
            draft.ask("will_pass_on" if item else "too_long", most=str(LONGEST_ANNOUNCEMENT))
    elif gathering:
        return
    elif invited and is_reply and _has_cue(heard.text, "declines"):
        draft.remark("pity")
    elif invited and is_reply and _has_cue(heard.text, "accepts"):
        invited.note_promise(heard.speaker)
        draft.remark("glad")
    elif not _is_private(reading):
        _answer_question(draft, reading)
        for clause in reading.clauses:
            is_whole = len(clause.text.split()) > 2 and not _has_cue(clause.text, "fragment")
            if clause.label.startswith(_WORTH_REPEATING) and clause.is_firm and is_whole:
                _keep(now, heard, "hearsay", clause.text)
        if not draft and reading.find("question"):
            draft.chat.news = 0  # "How do you know?" will now mean the talk engine's answer.
    elif _says(reading, "request.hearer.secret"):
        # "Don't tell anyone" may come a line late.
        name, said = plain_name(heard.name), " ".join(draft.person.current.heard)
        draft.memory.news = [n for n in draft.memory.news if not (n.source == name and n.what in said)]
