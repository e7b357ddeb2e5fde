"""Decisions as terminal lines and as JSON. Reasons can quote neighbours, so all text is made harmless."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.recording.replay import Moment
from policies import Choice, Decision
from policies.needs import NEEDS
from relay_client import Me, State
from relay_client.text import harmless


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds, 2), 60)
    return f"{minutes // 60:2.0f}:{minutes % 60:02.0f}:{rest:05.2f}"


def label(choice: Choice | None) -> str:
    if choice is None:
        return "nothing"
    return harmless(f"{choice.behaviour} ({choice.target})" if choice.target else choice.behaviour)


def gist(decision: Decision) -> str:
    return harmless(label(decision.doing) + "".join(f", sends {action}" for action in decision.actions))


def vitals(me: Me) -> str:
    levels = ", ".join(f"{need.name} {need.level(me):.0f}" for need in NEEDS)
    return harmless(f"{levels}, wallet {me.wallet:g}; {me.status}")


def ranking(decision: Decision) -> list[str]:
    """An arrow marks what it is doing, which a slightly better option does not displace."""
    doing, width = label(decision.doing), max((len(row.behaviour) for row in decision.ranking), default=0)
    return [
        harmless(
            f"{'>' if label(row) == doing else ' '} {row.score:.2f}  {row.behaviour:<{width}}  {row.reason}"
        )
        for row in decision.ranking
    ] or ["  (no behaviours)"]


def notices(decision: Decision) -> list[str]:
    return [harmless(str(signal.data.get("text"))) for signal in decision.signals if signal.topic == "notice"]


def timeline(moment: Moment) -> Iterator[str]:
    """Nothing for a moment in which it only carried on."""
    decision = moment.decision
    if moment.fault:
        yield f"! {harmless(moment.fault)}"
    for signal in decision.signals:
        if signal.topic == "speech" and not signal.data.get("mine"):
            yield harmless(f'    hears {signal.data.get("name") or "somebody"}: "{signal.data.get("text")}"')
    yield from (f"! {text}" for text in notices(decision))
    if decision.changed and decision.doing:
        yield f"{label(decision.doing)}: {harmless(decision.doing.reason)} [{decision.doing.score:.2f}]"
    yield from (harmless(f"    sends {action}") for action in decision.actions)


def side_by_side(moment: Moment, sides: Sequence[tuple[str, Decision]]) -> str:
    """Both rankings at a moment where two decisions differ."""
    lines = [f"Decisions differ at {clock(moment.seconds).strip()} ({moment.place})."]
    if isinstance(moment.message, State):
        lines.append(f"The resident: {vitals(moment.message.me)}")
    if moment.fault:
        lines.append(f"The policy failed: {harmless(moment.fault)}")
    for name, decision in sides:
        lines += ["", f"{harmless(name)}: {gist(decision)}", *ranking(decision)]
    return "\n".join(lines)


def difference(moment: Moment) -> str:
    return side_by_side(moment, [("Recorded", moment.recorded or Decision()), ("Replayed", moment.decision)])


def as_json(decision: Decision) -> dict[str, Any]:
    return {
        "ranking": [row._asdict() for row in decision.ranking],
        "actions": [order.to_wire() for order in decision.orders],
        "doing": decision.doing and decision.doing._asdict(),
        "notices": notices(decision),
    }
