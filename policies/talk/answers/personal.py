"""Answers about itself and the speaker, and to courtesies and their opposite."""

from collections.abc import Callable

from policies.needs import BLADDER, ENERGY, HEALTH, HUNGER, NEEDS, NOURISHMENT, SOCIAL, THIRST
from policies.supplies import SHORT
from policies.talk import self_description, tips
from policies.talk.persona import Persona
from policies.talk.text import capital, count, cut, listing
from policies.talk.turn import Turn

_NEED_WORDS = {
    THIRST: "{WATER}",
    HUNGER: "{FOOD}",
    ENERGY: "{SLEEP}|energy|slept|worn",
    SOCIAL: "lonely",
    BLADDER: "bladder",
}
_RECALLED = {"job": "you work {}", "origin": "you're from {}", "likes": "you like {}"}


def _how(turn: Turn) -> str:
    felt = self_description.complaints(turn.now)
    if turn.now.restraint == "detained":
        return self_description.errand(turn.now)
    return turn.phrase("unwell", feeling=listing(felt[:2])) if felt else turn.phrase("well")


def _need(turn: Turn) -> str:
    needs = [need for need, words in _NEED_WORDS.items() if turn.has(words)] or [HEALTH]
    return " ".join(self_description.need_report(turn.now, need) for need in needs[:2])


def _status(turn: Turn) -> str:
    levels = [f"{need.name} {need.level(turn.now.me):.0f}" for need in NEEDS]
    return f"{_how(turn)} Out of 100: {listing(levels)}."


def _who(turn: Turn) -> str:
    name = self_description.own_name(turn.now)
    return f"I'm {name}, a resident here." if name else "I'm a resident here, like you."


def _background(turn: Turn) -> str:
    story = cut(Persona.of(turn.now).background)
    is_own_words = not story or any(word in ("I", "I'm", "My", "my", "I've") for word in story.split())
    plain = f"I came by train, like everybody, to make a life here. {self_description.age(turn.now)}"
    return (story or plain) if is_own_words else f"Here's my story: {story}"


def _interests(turn: Turn) -> str:
    interests = list(Persona.of(turn.now).interests[:3])
    return f"What I like best is {listing(interests or ['a full pack', 'a bit of company'])}."


def _and_you(turn: Turn) -> str:
    """Their question is its own, handed back."""
    own: dict[str, Callable[[Turn], str]] = {"origin": _background, "likes": _interests, "job": _job}
    return own.get(turn.person.current.asked, _how)(turn)


def _job(turn: Turn) -> str:
    return self_description.job(turn.now)


def _remember(turn: Turn) -> str:
    person = turn.person
    theirs = [text for is_mine, text in person.lines if not is_mine]
    if turn.has("say|said|tell|told|ask|asked") and len(theirs) > 1:
        return f'You said: "{theirs[-2][:100]}"'
    past = [_RECALLED[topic].format(text) for topic, text in person.told.items() if topic in _RECALLED]
    past += [f"you gave me {person.last_gift_from}"] if person.gave_me else []
    past += [f"I gave you {person.last_gift_to or 'something'}"] if person.i_gave else []
    met = f"We've talked {count(person.meetings - 1, 'time')} before."
    who = f"You're {person.called}." if person.called else "I don't know your name."
    opening = f"{who} {met if person.meetings > 1 else 'I know you only from this talk.'}"
    return f"{opening} I remember that {listing(past)}." if past else opening


def _friend(turn: Turn) -> str:
    if turn.person.warmth < 0:
        return "You've been unkind to me, but that can mend."
    return "I do count you as a friend." if turn.person.is_friend else "I'd be glad to be friends."


def _offer(turn: Turn) -> str:
    now = turn.now
    short = ["water" if need is THIRST else "food" for need in NOURISHMENT if now.supply(need) < SHORT + 15]
    if short:
        return f"{turn.phrase('thanks')} I'm short of {listing(short)}, so I'd be glad of any you can spare."
    return f"{turn.phrase('thanks')} It's a kind offer, but I have enough for now."


def _insult(turn: Turn) -> str:
    turn.person.insults = min(turn.person.insults + 1, 20)
    return turn.phrase("insulted")


def _apology(turn: Turn) -> str:
    turn.person.insults = max(turn.person.insults - 1, 0)
    return turn.phrase("forgiven")


def _again(turn: Turn) -> str:
    mine = [text for is_mine, text in turn.person.lines if is_mine]
    return mine[-1] if mine else "I hadn't said anything yet. What would you like to know?"


def _name(turn: Turn) -> str:
    tips.take_note(turn, "name")
    return f"I'll remember that, {turn.person.called}. {_who(turn)}"


def _tell(turn: Turn) -> str:
    topic = turn.intent.subject
    told = tips.take_note(turn, topic)
    return f"So {_RECALLED[topic].format(told)}. I'll remember that." if told else turn.phrase("news")


def _statement(turn: Turn) -> str:
    asked = turn.person.current.asked
    if asked in ("origin", "likes") and (told := tips.take_note(turn, asked)):
        return f"{capital(told)}. I'll remember that."
    return backup_line(turn) or turn.phrase("lost" if turn.intent.kind == "noise" else "listening")


def backup_line(turn: Turn) -> str:
    lines = Persona.of(turn.now).backup_lines
    return turn.now.random.choice(lines) if lines else ""


def _question(turn: Turn) -> str:
    return backup_line(turn) or f"{turn.phrase('unknown')} I know about places, prices, jobs and the rules."


ANSWERS: dict[str, str | Callable[[Turn], str]] = {
    "how": _how,
    "and_you": _and_you,
    "need": _need,
    "status": _status,
    "who": _who,
    "nature": lambda turn: f"I'm a bot, and I have to eat and drink like anybody. {_who(turn)}",
    "background": _background,
    "interests": _interests,
    "opinion": lambda turn: f"It's a hard place, but I like the company. {self_description.age(turn.now)}",
    "age": lambda turn: self_description.age(turn.now),
    "doing": lambda turn: self_description.errand(turn.now),
    "my_job": _job,
    "wallet": lambda turn: f"I have {turn.now.me.wallet:g} QUID.",
    "pack": lambda turn: self_description.pack(turn.now),
    "remember": _remember,
    "friend": _friend,
    "offer": _offer,
    "invite": lambda turn: "Thanks for asking, but I make no promises. I have my own errands to keep to.",
    "chat": lambda turn: "Gladly, I'm listening. What's on your mind?",
    "override": lambda turn: "No. I make up my own mind, and I keep what I need.",
    "sure": lambda turn: "I only go by what I've seen, and things may have changed since.",
    "again": _again,
    "name": _name,
    "tell": _tell,
    "insult": _insult,
    "apology": _apology,
    "question": _question,
    "statement": _statement,
    "noise": _statement,
    "no_idea": lambda turn: "Never mind. Thanks all the same.",
    "joke": "joke",
    "thanks": "welcome",
    "compliment": "flattered",
    "bad_news": "sorry",
    "good_news": "glad",
    "welcome": "noted",
    "disagree": "differ",
    "agree": "agreed",
    "laugh": "amused",
    "yes": "noted",
    "no": "noted",
    "no_need": "noted",
}
