"""Tells a life as it happens: a line for each errand, deed and remark, and a count of them for the end."""

from collections import Counter
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from bot.demo import event_text
from bot.demo.event_text import Deed, spoken
from policies.decision import Choice, Decision
from policies.inputs import Input
from policies.view import MindView
from relay_client import Action, ActionResult, Event, Me, State, actions
from relay_client.text import harmless

_ERRANDS = {
    "shop": "Goes shopping",
    "toilet": "Heads for the toilet",
    "forage": "Goes foraging",
    "find_job": "Looks for a job",
    "work": "Goes to work",
    "seek_company": "Looks for company",
    "mingle": "Mingles",
    "explore": "Explores",
    "collect_ubi": "Heads for the bank",
    "move_along": "Moves along",
    "bounty": "Goes after a bounty",
    "help_neighbour": "Helps a neighbour",
    "sightsee": "Goes sightseeing",
}
_TOLD_BY_THEIR_DEEDS = {"eat", "drink", "sleep", "wake", "reply", "converse", "give_feedback", "rest"}
_ROUTINE = {"arrangement", "connected", "stopped", "recording", "gone", "refused"}
_MOST_PENDING = 16
_QUIET_SECONDS = 40


def age(seconds: float) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


class Narrator:
    """An observer."""

    def __init__(self, console: Console, name: str) -> None:
        self._console, self._name = console, name
        self.me: Me | None = None
        self.doing: Choice | None = None
        self.lived = self._told_at = 0.0
        self.counts: Counter[str] = Counter()
        self.talked_with: dict[str, None] = {}
        self._pending: dict[str, tuple[Action, Me]] = {}
        self._runner = ""
        self._last_done: Action | None = None

    def stepped(self, passport: str, message: Input, decision: Decision, mind: MindView) -> None:
        if isinstance(message, State):
            self._see(message.me, decision, mind)
        elif isinstance(message, Event):
            self._deed(event_text.of_event(message), "!", "yellow")
        elif isinstance(message, ActionResult) and (sent := self._pending.pop(message.request_id, None)):
            self._outcome(*sent, message, mind)

    def noticed(self, passport: str, kind: str, text: str) -> None:
        if kind not in _ROUTINE:
            self._deed(Deed(text), "!", "yellow")

    def _see(self, me: Me, decision: Decision, mind: MindView) -> None:
        before, self.me, self.doing = self.me, me, decision.doing
        self.lived = mind.age
        if before and me.wallet > before.wallet + 1:
            self._deed(Deed(f"Receives {me.wallet - before.wallet:.0f} QUID", f"wallet {me.wallet:.0f}"))
        for topic, data in decision.signals:
            if topic == "notice":
                self.noticed("", str(data.get("kind")), str(data.get("text")))
            elif topic == "speech":
                self._speech(data)
        if decision.changed and decision.doing:
            self._turn(decision.doing)
        for order in decision.orders:
            self._pending[order.request_id] = order.action, me
        while len(self._pending) > _MOST_PENDING:
            del self._pending[next(iter(self._pending))]

    def _turn(self, doing: Choice) -> None:
        """An errand that it returns to after a bite or a word is not announced again, unless all is quiet."""
        is_news = doing.behaviour != self._runner or self.lived > self._told_at + _QUIET_SECONDS
        if is_news and doing.behaviour not in _TOLD_BY_THEIR_DEEDS:
            self._runner = doing.behaviour
            title = _ERRANDS.get(doing.behaviour) or spoken(doing.behaviour).capitalize()
            self._deed(Deed(title, doing.reason), "→", "bold")

    def _outcome(self, action: Action, before: Me, result: ActionResult, mind: MindView) -> None:
        if not result.ok:
            self._deed(Deed(f"Is refused: {spoken(action.type)}", result.reason or ""), "!", "yellow")
        elif deed := event_text.of_action(action, result, before, mind):
            self.counts[deed.text.split()[0] if isinstance(action, actions.Consume) else action.type] += 1
            if not (isinstance(action, actions.Forage) and action == self._last_done):
                self._deed(deed)
            self._last_done = action

    def _speech(self, line: dict[str, Any]) -> None:
        other, is_mine = harmless(str(line.get("name") or "")), line.get("mine")
        if other and is_mine:
            self.talked_with[other] = None
        speaker, colour = (self._name, "cyan") if is_mine else (other or "Somebody", "magenta")
        to = f" to {other}" if is_mine and other else ""
        words = Text.assemble((speaker, "bold"), f"{to}: “{harmless(line['text'])}”", style=colour)
        self._line(Text(" "), words)

    def _deed(self, deed: Deed | None, mark: str = "•", style: str = "green") -> None:
        if deed:
            aside = f"  ({harmless(deed.aside)})" if deed.aside else ""
            self._line(Text(mark, style), Text.assemble((harmless(deed.text), style), (aside, "dim")))

    def _line(self, mark: Text, words: Text) -> None:
        self._told_at = self.lived
        row = Table.grid(padding=(0, 1))
        row.add_column(no_wrap=True)
        row.add_column(no_wrap=True)
        row.add_row(Text(f"{age(self.lived):>8} ", "dim"), mark, words)
        self._console.print(row)
