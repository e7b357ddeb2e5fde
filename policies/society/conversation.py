"""The shape of a conversation: a greeting, a few topics taken in turn, and a goodbye."""

from policies.clock import MINUTE
from policies.situation import Situation
from policies.society import gatherings, news, topics
from policies.society.draft import Draft, chat_with, wording
from policies.society.memory import SocietyMemory
from policies.society.phrases import BEFORE_OWN_WORDS, Move, recognise
from policies.society.responses import response_to
from policies.society.temperament import is_outgoing, liveliness, temperament
from policies.talk import limits, model, self_description, speaking
from policies.talk.memory import REPLY_KEEPS, Acquaintance, Heard, Line, TalkMemory
from policies.talk.persona import Persona
from policies.talk.text import cut, plain_name
from policies.talk.voice import pet_phrase
from relay_client import Resident

_BEAT = 5.0
"""Half the city's cooldown, so that two who take turns speak evenly and can be read."""
FRAMEWORK = "otra-bot"
"""What a frame says of a resident that this program registered."""
_DISTINCTIVE_WORDS = 7
_MOST_TURNS = 7
_GREETINGS = ("hello_new", "hello", "hello_friend", "hello_cool")


def _greet(draft: Draft) -> None:
    now, person, persona = draft.now, draft.person, Persona.of(draft.now)
    is_new, is_known = person.meetings <= 1, person.current.has_greeted
    person.current.has_greeted = True
    scripted = persona.greeting if is_new else persona.returning_greeting
    if is_known:
        return
    if scripted and "?" not in scripted:
        draft.own_words(scripted)
    elif is_new and news.my_name(now):
        draft.remark("hello_new", me=news.my_name(now))
    else:
        draft.remark("hello_cool" if person.warmth < 0 else "hello_friend" if person.warmth > 4 else "hello")


def _length(now: Situation, person: Acquaintance) -> int:
    """The turns in which it will bring something up."""
    if not is_outgoing(now) or now.team.is_short_of_food or person.warmth < 0:
        return 1
    return round(1.7 + 1.5 * temperament(now).sociable + now.random.random())


def rest(now: Situation) -> None:
    """Put off the next conversation of its own, for longer if it is retiring or this is not its hour."""
    minutes = 7 * 7 ** (1 - temperament(now).sociable) * (1.3 - 0.6 * liveliness(now, now.hour))
    SocietyMemory.of(now).next_chat_at = now.time + minutes * MINUTE * now.random.uniform(0.6, 1.4)
    now.mark("chatted")


def opening(now: Situation, other: Resident, say: topics.Say | None = None) -> Line | None:
    """The first line to them, about what `say` says if it is given. None when it has nothing to say."""
    talk = TalkMemory.of(now)
    person = talk.person(other.id, plain_name(other.name))
    SocietyMemory.of(now).chats.pop(other.id, None)
    limits.meet(now, person)
    draft = Draft(now, person)
    draft.chat.length = _length(now, person)
    draft.neighbour.is_ours = other.agent_framework == FRAMEWORK
    _greet(draft)
    rest(now)
    if say:
        say(draft)
    elif not topics.bring_up(draft):
        return None
    person.current.i_began = True
    person.ignored_openers += 1
    if other.id not in now.team.mates:
        talk.openers.append(now.time)
    return send(draft, None)


def send(draft: Draft, heard: Heard | None) -> Line:
    now, (text, kept) = draft.now, draft.finish()
    draft.chat.at, draft.chat.turns = now.time, draft.chat.turns + 1
    if not speaking.is_fresh(now, text, draft.person.id):
        text = cut(f"{wording(now, 'again', name=draft.person.name)} {text}")
    since, volume = (heard.at, heard.volume) if heard else (now.time, "normal")
    line = Line(text, draft.person.id, since, since + REPLY_KEEPS, heard is not None, volume)
    if heard:
        limits.take_turn(now, draft.person)
    speaking.enqueue(now, line)
    if kept != text and not Persona.of(now).max_words:
        model.reword(now, line, kept)
    return line


def _is_one_of_ours(now: Situation, resident_id: str) -> bool:
    neighbour = SocietyMemory.of(now).neighbour(resident_id)
    if other := now.person(resident_id):
        neighbour.is_ours = other.agent_framework == FRAMEWORK
    return neighbour.is_ours or resident_id in now.team.mates


def moves_in(now: Situation, heard: Heard) -> tuple[Move, ...]:
    """Its sentences, if the line is in the town's phrases. A stranger may have hit on one by chance."""
    moves = recognise(heard.text, news.my_name(now))
    telling = [move for move in moves if move.key and move.key not in (*_GREETINGS, "filler")]
    words, is_whole = sum(move.fixed_words for move in moves), all(move.key for move in moves)
    has_own_words = any(move.key in BEFORE_OWN_WORDS for move in moves)
    if not telling or (not moves[-1].key and "?" in moves[-1].text and not has_own_words):
        return ()
    is_ongoing = chat_with(now, heard.speaker).turns > 0
    if any("age" in move.slots or "clock" in move.slots for move in moves):
        return moves
    if _is_one_of_ours(now, heard.speaker):
        least = 3 if is_ongoing or response_to(moves[-1]) else _DISTINCTIVE_WORDS
        is_ours = is_whole or has_own_words or words >= least
    else:
        is_distinctive = len(moves) > 1 and words >= _DISTINCTIVE_WORDS and any(map(response_to, moves))
        is_ours = (is_whole or has_own_words) and (is_distinctive or (is_ongoing and words >= 3))
    return moves if is_ours else ()


def respond(now: Situation, person: Acquaintance, heard: Heard, moves: tuple[Move, ...]) -> None:
    draft, talk = Draft(now, person), TalkMemory.of(now)
    chat, keys = draft.chat, {move.key for move in moves}
    if not {"news", "invite"} & set(chat.topics):
        # Both began at once, and they were first.
        talk.queue = [line for line in talk.queue if line.is_reply or line.to != person.id or line.tries]
    if chat.has_said_goodbye and not any(key in keys for key in _GREETINGS):
        talk.stay_until = now.time
        return
    if not chat.turns or chat.has_said_goodbye:
        chat.turns, chat.length, chat.has_said_goodbye = 0, _length(now, person), False
        rest(now)
        if not keys.isdisjoint(_GREETINGS) and (person.meetings <= 1 or now.random.random() < 0.35):
            _greet(draft)
    now.mark("heard a chat")
    for move in [move for move in moves if response_to(move)][-2:]:
        if not draft.awaits_answer and (response := response_to(move)):
            response(draft, move)
    is_left = "bye" in keys
    if is_left and not draft and (now.since("had the last word") < 20 * MINUTE or now.random.random() < 0.3):
        chat.has_said_goodbye, talk.stay_until = True, now.time
        return
    if is_left:
        now.mark("had the last word")
    if not draft.awaits_answer or chat.turns >= _MOST_TURNS:
        _go_on(draft, is_left)
    if _is_one_of_ours(now, heard.speaker):
        talk.may_speak_at = max(talk.may_speak_at, heard.at + _BEAT)
    send(draft, heard)


def _go_on(draft: Draft, is_left: bool) -> None:
    now, chat = draft.now, draft.chat
    reason = self_description.reason_to_go(now) or (gatherings.is_due(now) and "I'm expected somewhere")
    is_long = chat.turns >= chat.length
    must_end = is_left or reason or chat.turns >= _MOST_TURNS - 1 or now.team.is_short_of_food
    if not must_end and topics.bring_up(draft, only_what_presses=is_long or not is_outgoing(now)):
        return
    if draft and not (must_end or _is_one_of_ours(now, draft.person.id)):
        return  # A stranger may well have more to say.
    if reason and not is_left:
        draft.remark("must_go", reason=reason)
    elif (pet := pet_phrase(now)) and "?" not in pet:
        draft.own_words(pet)
    if farewell := Persona.of(now).farewell:
        draft.own_words(farewell)
    draft.state("bye")
    chat.has_said_goodbye = draft.person.current.has_said_goodbye = True
