"""What it says back to each of the town's phrases, and what each does to its liking."""

from collections.abc import Callable

from policies.needs import NOURISHMENT
from policies.society import gatherings, news, topics
from policies.society.draft import Draft, recent_key
from policies.society.noticing import job_title
from policies.society.phrases import Move, data, debates, news_kinds
from policies.society.relationships import called, feel, reason_for
from policies.society.temperament import aim, interests, is_for, leaning, stated_goal, temperament
from policies.supplies import spare_item
from policies.talk import gifts, self_description
from policies.talk.document_search import stems
from policies.talk.memory import Promise, TalkMemory
from policies.talk.persona import Persona
from policies.talk.text import plain_name

_TELLS_AGAIN_AFTER = 2400.0
_PROMISE_HOLDS = 120.0
_GIVES_AGAIN_AFTER = 3600.0


def _on_news(draft: Draft, move: Move) -> None:
    now, person = draft.now, draft.person
    if (item := news.read(now, move, person.name)) is None:
        draft.remark("odd")
        return
    draft.chat.topics.append("news")
    draft.chat.news, mood = item.number, news_kinds()[item.kind].mood
    if item.number <= draft.chat.news_count:
        draft.state("knew")
    elif move.key.startswith("own.") and mood != "odd":
        draft.remark("congratulate" if mood == "good" else "console")
        if item.kind == "job" and "work" not in draft.chat.topics and now.random.random() < 0.5:
            draft.chat.topics.append("work")
            draft.ask("ask_work")
    else:
        draft.remark(mood)


def _on_knew(draft: Draft, _move: Move) -> None:
    for item in draft.memory.news:
        item.known_to += item.number == draft.chat.news


def tell_news(draft: Draft, _move: Move | None = None) -> None:
    """When asked for it."""
    now, person = draft.now, draft.person
    topics.note_raised(draft, "gossip")
    item, gathering = (
        news.best_for(now, person.id, person.name),
        gatherings.open_to(now, person.id, person.name),
    )
    if gathering and not (item and news.worth(now, item) >= news.IMPORTANT):
        gatherings.invite(draft, gathering)
    elif item:
        news.tell(draft, item)
    else:
        draft.remark("no_news")


def _on_invitation(draft: Draft, move: Move) -> None:
    draft.chat.topics.append("invite")
    if gathering := gatherings.find(draft.now, plain_name(move.slots["place"]), move.slots["clock"]):
        if gathering.is_coming is not None and move.key == "relay":
            draft.state("asked_already")
        gatherings.answer(draft, gathering)
    else:
        draft.remark("odd")


def _on_asked_already(draft: Draft, _move: Move) -> None:
    """Word has got round, so it stops asking."""
    for gathering in draft.memory.gatherings:
        if gathering.clock == draft.chat.invited_to:
            gathering.asks_left = 0


def _on_answer(draft: Draft, move: Move) -> None:
    gathering = gatherings.find(draft.now, move.slots["place"], move.slots["clock"])
    if gathering and move.key == "accept":
        gathering.note_promise(draft.person.id)
    draft.remark("glad" if move.key == "accept" else "pity")


def _has_just_told(draft: Draft, subject: str) -> bool:
    """One of the town's own is put off, so that those standing by do not hear it over and over."""
    now = draft.now
    if now.since(f"told {subject}") < _TELLS_AGAIN_AFTER and draft.person.id in now.team.mates:
        return True
    now.mark(f"told {subject}")
    return False


def _tell_past(draft: Draft, _move: Move) -> None:
    draft.chat.topics.append("past")
    if _has_just_told(draft, "its past"):
        draft.remark("later")
    elif story := self_description.story(draft.now):
        draft.ask("past")
        draft.own_words(story, is_needed=True)
    else:
        draft.remark("no_past")


def _on_past(draft: Draft, _move: Move) -> None:
    topics.note_raised(draft, "past")
    draft.remark("on_past")


def _tell_goal(draft: Draft, _move: Move) -> None:
    draft.chat.topics.append("goal")
    if _has_just_told(draft, "its goal"):
        draft.remark("later")
    elif goal := aim(draft.now):
        draft.ask("goal", goal=goal)
    elif goal := stated_goal(draft.now):
        draft.ask("goal_in_short", goal=goal)
    else:
        draft.remark("no_goal")


def _on_interest(draft: Draft, move: Move) -> None:
    now, interest = draft.now, move.slots["interest"]
    draft.chat.topics.append("interest")
    draft.neighbour.note_subject(f"interest:{interest.lower()}")
    if set(stems(interest)) & set(stems(" ".join(interests(now)))):
        feel(now, draft.person, "shares", interest)
        draft.ask("shares", interest=interest)
    elif leaning(now, interest) < 0.35 + 0.55 * temperament(now).curious + 0.2 * draft.person.is_friend:
        draft.ask("curious", interest=interest)
    else:
        draft.ask("bored", interest=interest)


def _on_curious(draft: Draft, move: Move) -> None:
    interest = move.slots["interest"]
    feel(draft.now, draft.person, "listened", interest)
    wanted, titled = set(stems(interest)), Persona.of(draft.now).knowledge[:10]
    headings = {each.text[:30]: f"{each.title} {' '.join(each.tags)}" for each in titled}
    for key, text in topics.lore(draft):
        if wanted & set(stems(f"{text} {headings.get(text[:30], '')}")):
            topics.tell_lore(draft, key, text)
            return
    draft.ask("enthuse", interest=interest)


def _on_feeling(cause: str, reply: str) -> Callable[[Draft, Move], None]:
    def respond(draft: Draft, move: Move) -> None:
        feel(draft.now, draft.person, cause, move.slots["interest"])
        draft.remark(reply)

    return respond


def _on_argument(draft: Draft, move: Move) -> None:
    """The first speaker's argument is answered with its own; the second's ends the matter."""
    now, person, (side, subject) = draft.now, draft.person, move.key.split(".")
    is_agreed, about = is_for(now, subject) == (side == "yes"), debates()[subject].about
    if f"argued {subject}" in draft.chat.topics:
        return
    draft.chat.topics.append(f"argued {subject}")
    feel(now, person, "agreed" if is_agreed else "differed", about)
    if f"debate:{subject}" in draft.neighbour.subjects and "debate" in draft.chat.topics:
        draft.remark("allied" if is_agreed else "retort")
        if not is_agreed and person.warmth < -1 and person.name:
            item = news.learn(now, "quarrel", news.my_name(now), f"{person.name} over {about}")
            news.note_known(now, item, news.in_earshot(now, now.me))
    else:
        topics.note_raised(draft, f"debate:{subject}")
        draft.remark("agree" if is_agreed else "disagree")
        topics.argue(draft, subject)


def _answer_idly(draft: Draft, move: Move) -> None:
    question = move.key.removeprefix("ask.")
    topics.note_raised(draft, f"idle:{question}")
    draft.chat.topics.append(f"answered {question}")
    draft.ask(f"answer.{question}")


def _on_idle_answer(draft: Draft, move: Move) -> None:
    """Whoever asked then gives its own, unless that would be the same."""
    voice, question = temperament(draft.now).voices[0], move.key.removeprefix("answer.")
    is_alike = recent_key(move.text) in recent_key(data("questions.toml")[question][voice])
    draft.remark("agree" if is_alike else "on_answer")
    if not is_alike and f"answered {question}" not in draft.chat.topics and "idle" in draft.chat.topics:
        draft.chat.topics.append(f"answered {question}")
        draft.remark("mine")
        draft.ask(move.key)


def tell_view(draft: Draft, name: str) -> None:
    other = called(draft.now, name)
    draft.chat.topics.append("view")
    if other is None or not (other.warmth < 0 or other.warmth >= 2):
        draft.ask("view_none", who=name)
        return
    draft.ask("view_bad" if other.warmth < 0 else "view_good", who=name)
    if reason := reason_for(draft.now.memory, other):
        draft.remark("because", reason=reason)


def _on_view(draft: Draft, move: Move) -> None:
    """A friend's word counts. Whoever asked then gives its own view."""
    now, name = draft.now, move.slots["who"]
    other, has_asked = called(now, name), draft.chat.about.casefold() == name.casefold()
    draft.chat.about = ""
    if has_asked and other and (other.warmth < 0 or other.warmth >= 2):
        if move.key != "view_none":
            draft.remark("agree" if (other.warmth < 0) == (move.key == "view_bad") else "disagree")
        tell_view(draft, name)
    else:
        draft.remark("noted")
    is_undecided = other is not None and other is not draft.person and 0 <= other.warmth < 3
    if other and is_undecided and draft.person.is_friend and move.key != "view_none":
        feel(now, other, "praised" if move.key == "view_good" else "blamed", draft.person.name)


def _tell_work(draft: Draft, _move: Move | None = None) -> None:
    if job := job_title(draft.now):
        draft.ask("work", job=job)
    else:
        draft.ask("idle")


def _tell_how(draft: Draft, _move: Move) -> None:
    now, money = draft.now, f"{draft.now.me.wallet:.0f} QUID"
    topics.note_raised(draft, "how")
    if lack := self_description.lacks(now):
        draft.ask("hungry", lack=lack)
    elif now.me.energy < 45:
        draft.ask("tired")
    elif now.me.wallet and now.random.random() < temperament(now).thrifty:
        draft.ask("rich" if now.me.wallet >= 10 else "poor", money=money)
    else:
        _tell_work(draft)


def _on_hungry(draft: Draft, move: Move) -> None:
    """It gives to those it likes, and the thrifty must like them more."""
    now, person, talk = draft.now, draft.person, TalkMemory.of(draft.now)
    needs = NOURISHMENT if "water" in move.slots["lack"] else NOURISHMENT[::-1]
    item = next(filter(None, (spare_item(now, need) for need in needs)), None)
    is_willing = person.warmth >= 1 + 4 * temperament(now).thrifty and gifts.may_give(now, person.id)
    is_able = "keep_promise" in now.repertoire and not (talk.promise and talk.promise.until > now.time)
    if (
        item
        and is_willing
        and is_able
        and now.time - person.gave_at > _GIVES_AGAIN_AFTER
        and not now.restraint
    ):
        talk.promise = Promise(person.id, item.id, now.time + _PROMISE_HOLDS)
        draft.ask("give", item=gifts.item_name(now, item.type))
    else:
        draft.remark("console")


def _on_reproach(draft: Draft, _move: Move) -> None:
    draft.chat.topics.append("reproach")
    draft.ask("sorry")


def _on_sorry(draft: Draft, _move: Move) -> None:
    if draft.neighbour.reason[0] == "absent":
        draft.person.rapport += 1
        draft.neighbour.reason = "", ""
    draft.remark("forgive")


def _remark(key: str) -> Callable[[Draft, Move], None]:
    return lambda draft, _move: draft.remark(key)


RESPONSES: dict[str, Callable[[Draft, Move], None]] = {
    **dict.fromkeys(("own.", "other."), _on_news),
    **dict.fromkeys(("yes.", "no."), _on_argument),
    **dict.fromkeys(("host", "relay"), _on_invitation),
    **dict.fromkeys(("accept", "decline"), _on_answer),
    **dict.fromkeys(("view_good", "view_bad", "view_none"), _on_view),
    **dict.fromkeys(("lore", "saying"), _remark("on_lore")),
    "enthuse": _remark("on_enthuse"),
    "ask.": _answer_idly,
    "answer.": _on_idle_answer,
    **dict.fromkeys(("poor", "tired", "idle"), _remark("console")),
    "work": _remark("on_work"),
    "progress": _remark("on_progress"),
    "rich": _remark("congratulate"),
    **dict.fromkeys(("goal", "goal_in_short"), _remark("on_goal")),
    "give": _remark("thanks"),
    "knew": _on_knew,
    "asked_already": _on_asked_already,
    "ask_news": tell_news,
    "ask_past": _tell_past,
    "past": _on_past,
    "ask_goal": _tell_goal,
    "ask_progress": lambda draft, _move: draft.ask("progress"),
    "interest": _on_interest,
    "curious": _on_curious,
    "shares": _on_feeling("shares", "kindred"),
    "bored": _on_feeling("bored", "hurt"),
    "ask_view": lambda draft, move: tell_view(draft, move.slots["who"]),
    "ask_how": _tell_how,
    "ask_work": _tell_work,
    "hungry": _on_hungry,
    "reproach": _on_reproach,
    "sorry": _on_sorry,
}
"""By a phrase's key. Those with a dot cover every kind of news, debate or idle question."""


def response_to(move: Move) -> Callable[[Draft, Move], None] | None:
    form, dot, _ = move.key.partition(".")
    return RESPONSES.get(form + dot)
