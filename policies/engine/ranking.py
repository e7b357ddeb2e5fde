"""Utility with commitment: rank the options, rest those that failed, and keep to a choice once made."""

from collections.abc import Generator, Iterable, Sequence
from functools import lru_cache
from types import GeneratorType
from typing import NamedTuple

from policies.clock import HOUR, MINUTE
from policies.decision import Choice
from policies.knowledge.cooldowns import Cooldown, CooldownKey
from policies.knowledge.memory import Memory
from policies.needs import EMERGENCY, INTERRUPT, OVERDUE
from policies.plans import Plan
from policies.policy import Behaviour, Option
from policies.restrictions import DESCRIPTIONS
from policies.situation import Situation

_MARGIN = 0.08
_MARGIN_IN_EMERGENCY = 0.02
_FIRST_REST = 5.0
_LONGEST_REST = HOUR
_LONGEST_REST_IN_EMERGENCY = 2 * MINUTE
_MOST_COOLDOWNS = 200


class Candidate(NamedTuple):
    choice: Choice
    plan: Plan | None = None


def consider(now: Situation, behaviour: Behaviour) -> Sequence[Candidate]:
    """At least one row, so that the ranking also says why a behaviour stays out."""
    name = behaviour.name
    if now.restraint and now.restraint not in behaviour.even_when:
        return _veto(name, DESCRIPTIONS[now.restraint])
    if (name, None) in now.memory.cooldowns and (broken := _rest(now, name, None, 0)):
        return _veto(name, broken)
    offer = behaviour.offer(now)
    if isinstance(offer, str):
        return _veto(name, offer)
    if isinstance(offer, list):
        return [_weigh(now, behaviour, option) for option in offer] or _veto(name, "nothing to do")
    return (_weigh(now, behaviour, offer),)


@lru_cache(maxsize=1024)
def _veto(name: str, reason: str) -> tuple[Candidate]:
    """Most rows of a ranking are the same as in the last."""
    return (Candidate(Choice(name, 0.0, reason)),)


def _weigh(now: Situation, behaviour: Behaviour, option: Option) -> Candidate:
    name = behaviour.name
    if not isinstance(option, Option) or not isinstance(option.plan, (GeneratorType, Generator)):
        raise TypeError(f"{name} must return an Option with a plan, a list of them, or a reason as text")
    if not isinstance(option.score, (int, float)) or option.score != option.score:
        raise TypeError(f"{name} must score with a number from 0 to 1, not {option.score!r}")
    score, target = max(0.0, min(1.0, option.score * behaviour.weight)), str(option.target)
    if resting := _rest(now, name, target, score):
        return Candidate(Choice(name, 0.0, resting, target))
    return Candidate(Choice(name, score, str(option.reason), target), option.plan if score else None)


def _rest(now: Situation, name: str, target: str | None, score: float) -> str | None:
    cooldown = now.memory.cooldowns.get((name, target))
    if cooldown is None:
        return None
    until = cooldown.until
    if score >= EMERGENCY:
        until = min(until, cooldown.since + _LONGEST_REST_IN_EMERGENCY)
    if until <= now.time:
        return None
    now.look_within(until - now.time)
    return f"resting: {cooldown.reason}"


def choose(candidates: Iterable[Candidate], doing: tuple[str, str] | None) -> Candidate | None:
    """The best of a sorted ranking, unless what it is doing is nearly as good."""
    viable = [candidate for candidate in candidates if candidate.plan is not None]
    incumbent = next((c for c in viable if (c.choice.behaviour, c.choice.target) == doing), None)
    if incumbent is None:
        return viable[0] if viable else None
    held, best = incumbent.choice.score, viable[0].choice.score
    if held >= EMERGENCY:
        margin = _MARGIN_IN_EMERGENCY
    else:
        margin = 0 if best >= INTERRUPT or best >= OVERDUE > held else _MARGIN
    return viable[0] if best > held + margin else incumbent


def cool_down(memory: Memory, key: CooldownKey, reason: str, at_least: float = 0) -> None:
    earlier = memory.cooldowns.pop(key, None)
    is_repeat = earlier is not None and memory.time - earlier.until < _LONGEST_REST
    strikes = min(20, earlier.strikes + 1) if earlier and is_repeat else 0
    rest = min(_LONGEST_REST, max(at_least, _FIRST_REST * 2**strikes))
    memory.cooldowns[key] = Cooldown(memory.time, memory.time + rest, strikes, reason[:200])
    if len(memory.cooldowns) > _MOST_COOLDOWNS:
        del memory.cooldowns[next(iter(memory.cooldowns))]
