"""Spoken commands: which line is one, whether its speaker may give it, and doing as told."""

from rapidfuzz.distance import Levenshtein

from policies import tasks
from policies.clock import MINUTE
from policies.roles.identity import is_listed
from policies.roles.memory import RoleMemory
from policies.roles.role import Command, Role
from policies.situation import Situation
from policies.talk import hearing
from policies.talk.memory import Heard, TalkMemory
from policies.talk.persona import Persona
from policies.talk.speaking import tell
from policies.talk.text import plain_name
from policies.tasks.actions import announce, cancel_from, task_for, task_named
from policies.tasks.memory import TaskMemory
from policies.tasks.places import words_of

_VERIFY_WITHIN = 20.0
_MOST_UNVERIFIED = 8
_COURTESIES = ("please", "hey")
_ASSENT = {
    "come": "I'm coming.",
    "follow": "Lead on. I'm right behind you.",
    "wait": "I'll wait here.",
    "go_to": "I'm on my way there.",
    "stop": "All right. I'll get on with my day.",
}


def match(commands: tuple[Command, ...], text: str, names: tuple[str, ...] = ()) -> Command | None:
    """The first command with a phrase that is both similar enough and few enough edits away."""
    whole = words_of(text)
    padding = {*_COURTESIES, *(word for name in names for word in words_of(name).split())}
    readings = {whole, " ".join(word for word in whole.split() if word not in padding)} - {""}
    for command in commands:
        for phrase in map(words_of, command.phrases):
            if any(
                Levenshtein.distance(phrase, reading) <= command.max_edits
                and Levenshtein.normalized_similarity(phrase, reading) >= command.min_confidence - 1e-9
                for reading in readings
            ):
                return command
    return None


def _command_in(now: Situation, line: Heard) -> Command | None:
    role = Role.of(now)
    names = (now.memory.name, Persona.of(now).name, role.companion.wake_word if role.companion else "")
    return match(role.commands, line.text, names)


def hear_commands(now: Situation) -> None:
    memory, talk = RoleMemory.of(now), TalkMemory.of(now)
    lines = [*memory.unverified, *(line for line in talk.fresh if line.to in ("", now.me.id))]
    memory.unverified = []
    for line in lines:
        if (command := _command_in(now, line)) is None:
            continue
        may_command = is_listed(now, line.speaker, Role.of(now).obeys)
        is_in_time = now.time - line.at < _VERIFY_WITHIN
        if may_command is None and is_in_time and len(memory.unverified) < _MOST_UNVERIFIED:
            hearing.take(now, line)
            memory.unverified.append(line)
        elif may_command and is_in_time:
            _obey(now, command, line)
        else:
            _ignore(now, command, line)


def _ignore(now: Situation, command: Command, line: Heard) -> None:
    """It goes on as an ordinary line."""
    who = f"{plain_name(line.name)} ({RoleMemory.of(now).passports.get(line.speaker) or line.speaker})"
    text = f"Ignored the command {command.intent} from {who}, who is not listed with --obey."
    now.notify("command_ignored", text, at_most_every=MINUTE)
    if line.is_for_me and line not in TalkMemory.of(now).fresh:
        TalkMemory.of(now).waiting.append(line)


def _obey(now: Situation, command: Command, line: Heard) -> None:
    hearing.answer(now, line)
    hearing.take(now, line)
    now.notify("command", f"{plain_name(line.name)} commands: {command.intent}.")
    announce(now, "command", command.name, line.speaker, command.args)
    assent = "Understood."
    if command.kind == "state_mutation":
        now.notes[command.name] = command.args.get("value", True)
    else:
        assent = _accept(now, command, line.speaker)
    # A new command makes the answer to the last one stale.
    TalkMemory.of(now).queue = [each for each in TalkMemory.of(now).queue if each.to != line.speaker]
    tell(now, line.speaker, assent)


def _accept(now: Situation, command: Command, speaker: str) -> str:
    """Returns its answer."""
    name = task_named(command.name)
    if name == "stop":
        cancel_from(now, "command")
        if TaskMemory.of(now).paused_at is not None:
            tasks.add_task(now, tasks.Resume(), "command")
        return _ASSENT[name]
    try:
        task = task_for(now, command.name, speaker, command.args)
        if task is None:
            return "Understood."
        cancel_from(now, "command", keeping=tasks.add_task(now, task, "command").id)
    except tasks.TaskRefused as refusal:
        now.notify("task_refused", f"Cannot do as commanded: {refusal}.")
        return "I don't know where that is." if name == "go_to" else "I can't do that now."
    talk = TalkMemory.of(now)
    if name != "wait" and talk.partner == speaker:
        talk.stay_until = now.time
    if TaskMemory.of(now).break_began_at is not None:
        return "I will, as soon as I've seen to my needs."
    return _ASSENT.get(name, "I'll see to it.")
