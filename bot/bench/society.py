"""The `society` scenario: its residents, what two of them are asked to do, and the judging.

The judge reads no mind's memory. It goes by the city's transcript and frames, and by asking in words.
"""

import random
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

from policies.clock import HOUR
from policies.decision import Decision
from policies.inputs import Input, Signal
from policies.mind import Mind
from policies.talk.persona import Persona
from policies.talk.text import sentences
from policies.task_runner.feature import SUBMIT
from policies.tasks import Announce, Invite, Task
from practice_city.resident import CityResident, Line
from relay_client import ActionResult, Resident, Speech, State
from relay_client.actions import Speak

Step = Callable[[Input, float], Decision]
_ANNOUNCES_AFTER, _INVITES_AFTER = 1 / 8, 1 / 2
"""Shares of the run."""
_LONGEST_NOTICE = 3 * HOUR
_EXCHANGE_ENDS_AFTER = 60.0
_ANSWERS_WITHIN = 60
_COMMONEST = 20


class _Watched:
    """Steps a mind, gives it its task when that is due, and notes what reaches its ears and where it is."""

    def __init__(self, town: "Town", mind: Mind, step: Step) -> None:
        self.town, self.mind, self._step = town, mind, step
        self.has_heard = self.is_on_time = False
        self.at = 0.0

    def step(self, message: Input, at: float) -> Decision:
        if isinstance(message, State):
            self.at, town = at, self.town
            if task := town.task_for(self, message, at):
                self._step(Signal(SUBMIT, {"task": task.to_json(), "source": "owner"}), at)
            self.has_heard |= any(town.news["detail"] in line.text for line in message.audible)
            if at <= town.gathers_at:
                self.is_on_time = message.me.current_building == town.venue_id
        return self._step(message, at)

    def ask(self, question: str) -> str:
        """A visitor asks it alone and awake, so that nobody learns from another's answer."""
        state, said = self.mind.now.state, list[str]()
        awake = {"is_sleeping": False, "is_using_toilet": False, "status": "idle", "awaiting_reply_from": ()}
        me = state.me.model_copy(update=awake)
        visitor = Resident(id="visitor", name="Visitor", x=me.x + 20, y=me.y)
        line = Speech.model_validate(
            {"from": visitor.id, "from_name": visitor.name, "text": question, "to": me.id}
        )
        for second in range(_ANSWERS_WITHIN):
            self.at += 1
            update = {
                "me": me,
                "visible": (visitor,),
                "notifications": (),
                "audible": () if second else (line,),
            }
            for order in self._step(state.model_copy(update=update), self.at).orders:
                self._step(ActionResult(request_id=order.request_id, status="ok"), self.at)
                if isinstance(order.action, Speak) and order.action.to == visitor.id:
                    said.append(order.action.text)
            if said:
                break
        return " ".join(said)


class Town:
    def __init__(self, seed: int, count: int, hours: float, start: float, venues: dict[str, str]) -> None:
        """`venues` are buildings' ids by type."""
        cast = tomllib.loads(Path(__file__).with_name("society_cast.toml").read_text(encoding="utf-8"))
        dice, names = random.Random(f"society {seed}"), cast["names"]
        self.names = [f"{names[n % len(names)]}{n // len(names) or ''}" for n in range(count)]
        self.personas = [
            Persona(
                tone=dice.choice(cast["tones"]),
                background=dice.choice(cast["pasts"]),
                interests=dice.sample(cast["interests"], 2),
                goal=dice.choice(cast["goals"]),
            )
            for _ in range(count)
        ]
        self.news, self._decoy = dice.sample(cast["news"], 2)
        self._announcer, self._host = dice.randrange(count), dice.randrange(count)
        self._venue = dice.choice([kind for kind in ("hall", "station", "bank", "info") if kind in venues])
        self.venue_id, self._clock = venues[self._venue], ""
        self._announces_at: float | None = start + hours * HOUR * _ANNOUNCES_AFTER
        self._invites_at = start + hours * HOUR * _INVITES_AFTER
        self._notice = min(_LONGEST_NOTICE, hours * HOUR / 3)
        self.gathers_at = float("inf")
        self._watched: list[_Watched] = []

    def watch(self, mind: Mind, step: Step) -> Step:
        self._watched.append(_Watched(self, mind, step))
        return self._watched[-1].step

    def task_for(self, who: _Watched, state: State, at: float) -> Task | None:
        if self._announces_at and at >= self._announces_at and who is self._watched[self._announcer]:
            self._announces_at, who.has_heard = None, True
            return Announce(text=self.news["text"])
        if (
            not self._clock
            and at >= self._invites_at
            and who is self._watched[self._host]
            and state.world_time
        ):
            quarters = int((state.world_time + 3 * self._notice) // 900)
            self._clock = f"{quarters // 4 % 24:02}:{quarters % 4 * 15:02}"
            self.gathers_at = at + (quarters * 900 - state.world_time) / 3
            return Invite(place=self._venue, time=self._clock)
        return None

    def figures(self, residents: Sequence[CityResident], lines: Sequence[Line]) -> dict[str, Any]:
        """Call it last: asking moves the minds on. Shares are in percent."""
        pairs = list(zip(residents, self._watched, strict=True))
        living = [each for resident, each in pairs if resident.is_alive]
        knowing = [each for each in living if self.news["detail"] in each.ask(self.news["question"])]
        # Nobody was given the decoy, so whoever has anything but a denial to say of it is making it up.
        denial = re.compile(r"\b(no|not|nothing|never|cannot)\b|n't", re.IGNORECASE)
        inventing = [each for each in living if not denial.search(each.ask(self._decoy["question"]) or "no")]
        accepted = self._accepted(lines)
        on_time = sum(each.is_on_time for resident, each in pairs if resident.id in accepted)
        spoke_to = {(line.speaker_id, line.to_id) for line in lines}
        acquainted = sum(
            {(one.id, other), (other, one.id)} <= spoke_to for one in residents for other in one.acquaintances
        )
        turns, said = _turns(lines), Counter(each.lower() for line in lines for each in sentences(line.text))
        possible = len(residents) * (len(residents) - 1)
        return {
            "know_the_news_percent": _percent(len(knowing), len(residents)),
            "false_claims": len({*inventing, *(each for each in knowing if not each.has_heard)}),
            "acquaintance_density": round(acquainted / possible, 3) if possible else None,
            "accepted_invitation": len(accepted),
            "on_time_percent": _percent(on_time, len(accepted)),
            "lines": len(lines),
            "lines_addressed_percent": _percent(sum(line.to_id is not None for line in lines), len(lines)),
            "exchanges_of_four_turns_percent": _percent(sum(each >= 4 for each in turns), len(turns)),
            "commonest_20_sentences_percent": _percent(
                sum(n for _, n in said.most_common(_COMMONEST)), said.total()
            ),
        }

    def _accepted(self, lines: Sequence[Line]) -> set[str]:
        """Everybody who ever said that they would be there, whatever they said later."""
        yes = re.compile(
            rf"\b(I'll be at|I will be at|Expect me at|Put me down for) the [\w ]+ at {self._clock}"
        )
        return {
            line.speaker_id
            for line in lines
            if self._clock
            and line.at < self.gathers_at
            and line.at > self._invites_at
            and yes.search(line.text)
        }


def _percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 1) if whole else None


def _turns(lines: Sequence[Line]) -> list[int]:
    """Of each exchange: two residents' lines until a minute's silence. A turn is a change of speaker."""
    between: dict[frozenset[str], list[Line]] = {}
    for line in lines:
        if line.to_id:
            between.setdefault(frozenset((line.speaker_id, line.to_id)), []).append(line)
    exchanges: list[list[str]] = []
    for theirs in between.values():
        exchanges.append([theirs[0].speaker_id])
        for before, line in pairwise(theirs):
            if line.at - before.at > _EXCHANGE_ENDS_AFTER:
                exchanges.append([])
            exchanges[-1].append(line.speaker_id)
    return [len(list(groupby(speakers))) for speakers in exchanges]
