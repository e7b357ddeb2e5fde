"""Accepts or rejects what a model wrote. An action is taken only once the words have passed."""

import re
from typing import Any, NamedTuple

from policies.situation import Situation
from policies.talk import facts, speaking
from policies.talk.memory import Consultation, Heard, Line, TalkMemory
from policies.talk.model import claims, drafts, favours, promises, prompts, proposals
from policies.talk.model.checks import Checker, other_terms
from policies.talk.model.proposals import BadProposal, Character, Proposable
from policies.talk.model.replies import Reply
from policies.talk.persona import Persona
from policies.talk.text import cut, fits, sentences
from policies.talk.understanding import read_line
from policies.talk.voice import phrase
from policies.tasks import TaskRefused

AS_DRAFTED = "as_drafted"
_ALL_RIGHT = "All right, I'll see to it."
_GOODBYE = re.compile(
    r"bye\b|farewell|take care|see you|so long|good ?night|good day|until |till |safe travels"
    r"|be well|stay safe|be off|must go|have to go|got to go|get going|off you go|good luck|catch you|go well"
)


class Rejection(Exception):
    """Why the model's words are not said. `instead` takes the place of the offline reply."""

    def __init__(self, cause: str, instead: str = "") -> None:
        super().__init__(cause)
        self.instead = instead


class Choice(NamedTuple):
    """An action that code would take on, with the kinds of promise that it keeps and its terms in words."""

    name: str
    args: dict[str, Any]
    promises: frozenset[str] = frozenset()
    terms: str = ""


def reworded(now: Situation, line: Line, asked: Consultation, reply: Reply) -> str:
    reply = reply._replace(say=reply.say.replace(asked.keep, "").strip())
    meant = frozenset(promises.made_in(claims.normal(line.text)))
    say = _checked_words(now, asked, reply, Choice("", {}, meant), "")
    if "?" in line.text.replace(asked.keep, "") and not re.search("[?\uff1f]", say):
        raise Rejection("it left out the question")
    return _fresh(now, line, _ending_with(now, say, asked.keep))


def carry_out(now: Situation, line: Line, asked: Consultation, heard: Heard, reply: Reply) -> None:
    """Word the line and take on its action. Raises Rejection or BadProposal."""
    draft = drafts.draft(now, heard)
    is_request = bool(draft.promises) or favours.is_asked_for(read_line(now, heard.text, heard.speaker))
    english = claims.normal(reply.english or reply.say)
    own = next((each for each in Character.of(now).proposable if each.name == reply.action), None)
    if own:
        choice = _characters_choice(now, heard, own, reply)
    else:
        is_yes = promises.says_yes(english) or promises.made_in(english) & promises.covered_by(draft.promises)
        name = reply.action or (AS_DRAFTED if draft.promises and is_yes else "")
        choice = _choice(now, asked, heard, draft, reply._replace(action=name))
    try:
        say = _checked_words(now, asked, reply, choice, heard.text)
        if choice.promises:
            say = _with_a_plain_yes(now, say, reply, choice, _ALL_RIGHT if own else choice.terms * is_request)
        elif is_request and not own:
            _check_the_no(now, heard, english, draft, reply)
        earlier = TalkMemory.of(now).person(heard.speaker).my_lines
        if any(len(text.split()) > 4 and text in say and text not in draft.text for text in earlier):
            raise Rejection("it repeated itself")
        if draft.is_goodbye:
            say = _with_a_goodbye(now, say, reply, heard)
        line.text = _fresh(now, line, say)
    except Rejection as rejection:
        # Its owner asked for a character's actions, so one stands without the model's words.
        if own:
            _take_up(now, heard, choice)
            rejection.instead = _ALL_RIGHT * bool(choice.promises and (is_request or not asked.is_understood))
        raise
    drafts.take_in(now, heard, agrees=choice.name == AS_DRAFTED or not draft.promises)
    thread = TalkMemory.of(now).person(heard.speaker).current
    if "?" not in english or claims.normal(facts.noun(thread.asked)) not in english:
        thread.asked = ""
    if is_request and choice.name != AS_DRAFTED:
        thread.verdict, thread.why = line.text, ""
    if own:
        _take_up(now, heard, choice)
    elif choice.name in favours.NAMES:
        favours.grant(now, heard.speaker, choice.name, choice.args)


def _choice(now: Situation, asked: Consultation, heard: Heard, draft: drafts.Draft, reply: Reply) -> Choice:
    if reply.action == AS_DRAFTED and draft.promises:
        return Choice(AS_DRAFTED, {}, draft.promises, draft.text)
    if reply.action in ("", AS_DRAFTED):
        return Choice("", {})
    if reply.action not in favours.NAMES:
        raise BadProposal(f"{reply.action[:40]!a} is not one of the actions")
    if reply.action not in asked.on_offer:
        raise Rejection(f"it chose {reply.action}, which was not on offer")
    trial = drafts.rehearsal(now, heard.speaker)
    terms = favours.grant(trial, heard.speaker, reply.action, reply.parameters)
    if not (kinds := drafts.promised_in(trial, now)):
        cause = f'it chose {reply.action}, which was refused: "{terms}"'
        raise Rejection(cause, "" if asked.is_understood else cut(terms, Persona.of(now).max_words))
    return Choice(reply.action, reply.parameters, kinds, terms)


def _characters_choice(now: Situation, heard: Heard, action: Proposable, reply: Reply) -> Choice:
    args, trial = proposals.checked_parameters(action, reply.parameters), drafts.rehearsal(now, heard.speaker)
    try:
        terms = proposals.take_up(trial, heard.speaker, action.name, args)
    except TaskRefused as refusal:
        proposals.report(now, heard.speaker, action.name, args, str(refusal))
        raise Rejection(f"it chose {action.name}, which was refused") from None
    return Choice(action.name, args, drafts.promised_in(trial, now), terms)


def _take_up(now: Situation, heard: Heard, choice: Choice) -> None:
    proposals.take_up(now, heard.speaker, choice.name, choice.args)
    proposals.report(now, heard.speaker, choice.name, choice.args)


def _checked_words(now: Situation, asked: Consultation, reply: Reply, choice: Choice, heard: str) -> str:
    """Cut at a sentence to fit a line."""
    limit = Persona.of(now).max_words
    if not reply.say or not fits(sentences(reply.say)[0], limit):
        raise Rejection("it had no sentence that fits a line")
    say = cut(reply.say, limit)
    checker = Checker([*asked.facts, *prompts.traits(now), choice.terms], asked.told, heard)
    is_translated = bool(reply.english) and not claims.is_english(say)
    english = claims.normal(reply.english if is_translated else say)
    standing = drafts.standing_promises(now, asked.heard.speaker) if asked.heard else {}
    may_promise = promises.covered_by(choice.promises.union(standing))
    unkept = sorted(promises.made_in(english, frozenset(asked.on_offer)) - may_promise)
    is_readable = is_translated or claims.is_english(say) or claims.is_english(heard)
    objections = (
        checker.objection(english),
        is_translated and checker.objection(claims.normal(say)),
        checker.invented_street(say),
        unkept and f"it made a promise with no task ({unkept[0]})",
        choice.terms and other_terms(english, claims.normal(choice.terms)),
        is_readable and not choice.promises and checker.omission(english),
    )
    if objection := next(filter(None, objections), None):
        raise Rejection(objection)
    return say


def _with_a_plain_yes(now: Situation, say: str, reply: Reply, choice: Choice, yes: str) -> str:
    """A task is taken on only with words that own to it. Failing those, `yes` is added."""
    if say != reply.say:
        raise Rejection("its yes was too long for a line")
    english = claims.normal(reply.english or say)
    if promises.made_in(english):
        return say
    if promises.says_no(claims.sentences(english)[0]):
        raise Rejection(f"it chose {choice.name} and said no")
    is_plain = promises.is_willing(english) or not claims.is_english(say)
    if not (is_plain or yes):
        raise Rejection(f"it chose {choice.name} unasked, and did not say so")
    return say if is_plain else _ending_with(now, say, yes)


def _check_the_no(now: Situation, heard: Heard, english: str, draft: drafts.Draft, reply: Reply) -> None:
    """It was asked for a favour, and takes none on."""
    if promises.says_yes(english) and not drafts.standing_promises(now, heard.speaker):
        raise Rejection("it said yes and chose no task")
    if draft.promises and not reply.is_json and not promises.says_no(english):
        raise Rejection("it said neither yes nor no")


def _with_a_goodbye(now: Situation, say: str, reply: Reply, heard: Heard) -> str:
    own = Persona.of(now).farewell
    is_unreadable = not (reply.english or claims.is_english(say) or claims.is_english(heard.text))
    if own in say if own else is_unreadable or _GOODBYE.search((reply.english or say).lower()):
        return say
    return _ending_with(now, say, own or phrase(now, "bye", TalkMemory.of(now).person(heard.speaker).called))


def _ending_with(now: Situation, say: str, ending: str) -> str:
    """As many of its sentences as leave room."""
    parts = sentences(say)
    for kept in range(len(parts), 0, -1):
        if fits(text := " ".join((*parts[:kept], ending)).strip(), Persona.of(now).max_words):
            return text
    raise Rejection("it left no room for what had to be said")


def _fresh(now: Situation, line: Line, text: str) -> str:
    if not speaking.is_fresh(now, text, line.to):
        raise Rejection("it repeated itself")
    return text
