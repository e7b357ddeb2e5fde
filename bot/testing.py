"""For testing a policy: build a state, ask what it would do, replay a recording, run a day.

Wherever a policy is wanted, give a Policy or anything that --policy takes. In `ask` and `run_day` the
lifeguard is off, so that the policy answers for itself.
"""

import math
import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, overload

from bot import userfiles
from bot.bench import Run, play
from bot.plugins.loader import Loaded, load, load_policy
from bot.plugins.source import PolicySource
from bot.recording import replay as replaying
from bot.recording.check import check
from bot.recording.reader import FRAME_SECONDS
from bot.recording.replay import Moment
from policies import Decision, Policy
from policies.clock import HOUR, FrameClock
from policies.mind import Mind
from policies.profile import Profile
from practice_city.from_state import Scene
from relay_client import Action, ActionResult, Building, Forageable, Me, Resident, Speech, State, parse_state

__all__ = [
    "Answered",
    "ask",
    "building",
    "check_recording",
    "load_policy",
    "node",
    "person",
    "replay",
    "run_day",
    "speech",
    "state",
]

PathLike = str | os.PathLike[str]
_X, _Y = 1000.0, 1000.0
_CONTENT = {"hunger": 100, "thirst": 100, "energy": 100, "bladder": 0, "health": 100, "social": 100}


def state(
    *,
    hour: float = 12,
    items: Mapping[str, int] | None = None,
    visible: Iterable[Resident | Building | Forageable] = (),
    audible: Iterable[Speech] = (),
    notifications: Iterable[str] = (),
    **me: Any,
) -> State:
    """A content resident at (1000, 1000), but for what is given. `me` takes any field of `self`.

    `items` counts the pack by type, as in {"water": 2}; an entry's id is then "water-1".
    """
    if unknown := sorted(me.keys() - Me.model_fields.keys()):
        raise TypeError(f"A resident has no {unknown[0]!r}. It has: {', '.join(Me.model_fields)}")
    inventory = [
        {"id": f"{kind}-1", "type": kind, "quantity": count} for kind, count in (items or {}).items()
    ]
    defaults = {"id": "me", "passport_no": "OC-0000001", "x": _X, "y": _Y, "inventory": inventory, **_CONTENT}
    return State.model_validate(
        {
            "self": defaults | me,
            "visible": tuple(visible),
            "audible": tuple(audible),
            "notifications": tuple(notifications),
            "world_time": hour * HOUR,
        }
    )


def person(name: str = "Ada", x: float = _X + 50, y: float = _Y, **fields: Any) -> Resident:
    """Another resident, whose id is the name in lower case."""
    return Resident(**{"id": name.lower(), "name": name, "x": x, "y": y, **fields})


def building(kind: str, x: float = _X + 150, y: float = _Y) -> Building:
    """A building with its door at (x, y). Its id is its kind: shop, toilet, hall, bank, station and so on."""
    return Building(
        id=kind,
        name=kind.title(),
        building_type=kind,
        x=x - 64,
        y=y - 112,
        width=128,
        height=128,
        door_x=x,
        door_y=y,
    )


def node(resource: str = "fresh_spring", x: float = _X + 30, y: float = _Y, uses: int = 2) -> Forageable:
    """A `fresh_spring` or a `berry_bush`. Its id is its resource."""
    return Forageable(id=resource, resource_type=resource, x=x, y=y, uses_remaining=uses)


def speech(text: str, by: str = "Ada", to_me: bool = True) -> Speech:
    """A line from `person(by)`."""
    line = {"from": by.lower(), "from_name": by, "text": text, "distance": 50, "to": "me" if to_me else None}
    return Speech.model_validate(line)


class Answered(Decision):
    """What came of `ask(..., answer_for=...)`: every action and signal, the last ranking, and the results."""

    results: list[tuple[Action, ActionResult]]

    @property
    def refusals(self) -> list[tuple[Action, str]]:
        """Each action that the city refused, with its reason."""
        return [(action, result.reason or "") for action, result in self.results if not result.ok]


@overload
def ask(policy: Policy | PathLike, first: State | PathLike, *later: State | PathLike) -> Decision: ...
@overload
def ask(
    policy: Policy | PathLike, first: State | PathLike, *later: State | PathLike, answer_for: float
) -> Answered: ...
def ask(
    policy: Policy | PathLike,
    first: State | PathLike,
    *later: State | PathLike,
    answer_for: float | None = None,
) -> Decision:
    """Show a fresh resident these states, or state files, in turn. Returns its decision on the last.

    With `answer_for`, it lives on for that many seconds after each state, in a practice city that holds just
    what the state shows. The city carries out or refuses its actions. Other people stand by in silence.
    """
    mind = Mind(_policy(policy), Profile(lifeguard=False))
    frames = [
        f if isinstance(f, State) else parse_state(userfiles.read_json(Path(f))) for f in (first, *later)
    ]
    if answer_for is None:
        clock = FrameClock()
        decisions = [mind.step(f, clock.stamp(f, number * FRAME_SECONDS)) for number, f in enumerate(frames)]
        outcome = decisions[-1]
    else:
        outcome = _live_in_states(mind, frames, answer_for)
        decisions = [outcome]
    for topic, data in (signal for decision in decisions for signal in decision.signals):
        if topic == "notice" and data["kind"] == "notes":
            warnings.warn(data["text"], stacklevel=2)
    return outcome


def _live_in_states(mind: Mind, frames: list[State], seconds: float) -> Answered:
    decisions, results, scene = list[Decision](), list[tuple[Action, ActionResult]](), None
    # Or it would try the stock city's buildings, and every test would meet those refusals.
    mind.now.atlas.is_complete = True
    for given in frames:
        scene = Scene(given, after=scene)
        for _ in range(1 + max(0, math.ceil(seconds / FRAME_SECONDS))):
            for message in scene.next_messages():
                decisions.append(decision := mind.step(message, scene.now))
                results += [(order.action, scene.submit(order.to_wire())) for order in decision.orders]
    answered = Answered(
        *decisions[-1]._replace(
            orders=tuple(order for each in decisions for order in each.orders),
            signals=tuple(signal for each in decisions for signal in each.signals),
        )
    )
    answered.results = results
    return answered


def replay(path: PathLike, policy: Policy | PathLike | None = None) -> list[Moment]:
    """Each input of anything that `otra-bot replay` reads, with its `message`, `decision` and `recorded`."""
    return list(replaying.replay(Path(path), _loaded(policy), warnings.warn))


def check_recording(
    path: PathLike, policy: Policy | PathLike | None = None, *, only: str | Iterable[str] = ()
) -> None:
    """Raises AssertionError, with both rankings, at the first decision that is not the recorded one.

    `only` names the behaviour or behaviours to compare, so that changes to the others do not matter.
    """
    names = [only] if isinstance(only, str) else list(only)
    if difference := check(Path(path), _loaded(policy), warnings.warn, names).difference:
        raise AssertionError(f"{path}: {difference}")


def run_day(policy: Policy | PathLike, scenario: PathLike = "town", seed: int = 1, hours: float = 24) -> Run:
    """Live in the practice city. The Run has `alive`, `min_health`, `otra_score` and `figures()`."""
    return play(_policy(policy), scenario, seed, hours)


def _policy(policy: Policy | PathLike) -> Policy:
    return policy if isinstance(policy, Policy) else load_policy(os.fspath(policy))


def _loaded(policy: Policy | PathLike | None) -> Loaded | None:
    if isinstance(policy, Policy):
        return Loaded(PolicySource(), policy, {})
    return None if policy is None else load(PolicySource(os.fspath(policy)))
