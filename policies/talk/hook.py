"""Lets a plugin answer a line ahead of the built-in reply."""

from collections.abc import Callable

from policies.policy import Behaviour, Offer
from policies.situation import Situation
from policies.talk import limits, speaking
from policies.talk.behaviours import is_held
from policies.talk.memory import REPLY_KEEPS, Heard, Line, TalkMemory
from policies.talk.reader import Reading
from policies.talk.text import split_lines
from policies.talk.understanding import read_line


def answers(hook: Callable[[Situation, Heard, Reading], str | None]) -> Behaviour:
    """Make a behaviour from a function that returns the reply to a line, or None to pass it on.

    It is called once for each line meant for the resident. `reply` says its text, within the speech rules.
    """
    name = hook.__name__

    def offer(now: Situation) -> Offer:
        if "reply" not in now.repertoire:
            return "the policy has no `reply` behaviour to say its answers"
        talk = TalkMemory.of(now)
        for heard in [each for each in talk.waiting if name not in each.passed_by and not is_held(now, each)]:
            heard.passed_by.append(name)
            text = hook(now, heard, read_line(now, heard.text, heard.speaker))
            if not isinstance(text, str | None):
                raise TypeError(f"{name} must return text or None, not {type(text).__name__}")
            if lines := split_lines((text or "")[:1000]):
                talk.waiting.remove(heard)
                now.signal("answered", {"behaviour": name, "text": " ".join(lines)})  # For `--check --only`.
                limits.take_turn(now, talk.person(heard.speaker))
                expires = heard.at + REPLY_KEEPS
                speaking.enqueue(now, Line(lines[0], heard.speaker, heard.at, expires, True, heard.volume))
                speaking.tell(now, heard.speaker, " ".join(lines[1:]))
        return "it only words replies"

    return Behaviour(name, offer, ("detained",))
