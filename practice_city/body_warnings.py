"""What the city tells a connected resident about itself: warnings, pain, and requests for feedback."""

import math
from typing import Any

from practice_city import rules
from practice_city.city import City
from practice_city.resident import CityResident, ClientLink
from practice_city.rules import BLADDER, ENERGY, GOODS, HEALTH, HUNGER, NEEDS, SOCIAL, THIRST
from relay_client.messages import Pain
from relay_client.state import FeedbackPrompt

WARNING_SECONDS, ALARM_SECONDS, LONGEST_WAIT = 300.0, 10.0, 60.0
_PAIN_BELOW = {HUNGER: (5, 10, 20), THIRST: (5, 10, 20), SOCIAL: (3, 8, 15), HEALTH: (10, 25, 40)}
_PAINS = (("agony", 15.0), ("severe", 30.0), ("mild", 60.0))
_ACHES = {
    HUNGER: "Your empty stomach hurts",
    THIRST: "Your dry throat hurts",
    SOCIAL: "Loneliness hurts",
    HEALTH: "Everything hurts",
}
_DEGREES = {"mild": "a little.", "severe": "badly.", "agony": "beyond bearing."}
_SUPPLIES = {HUNGER: ("food", "berry_bush"), THIRST: ("water", "fresh_spring")}
_ADVICE = {ENERGY: "Get some sleep.", BLADDER: "Find the toilet.", SOCIAL: "Talk to somebody."}
_QUESTIONS = (
    "What has been hardest about living here?",
    "If you could change one rule of this city, which would it be?",
    "Who have you met, and how did you get on?",
    "Has anything here not worked as you expected?",
)


def ask_for_feedback(city: City, resident: CityResident, prompt: str) -> None:
    if not resident.link:
        return
    now = city.clock.now
    resident.feedback, resident.feedback_at = FeedbackPrompt(prompt=prompt), now
    city.emit(
        resident,
        "reflection",
        prompt=prompt,
        feedback_url=f"/api/feedback/{city.new_id()}",
        survival_time_ms=round((now - resident.arrived_at) * 1000),
        current_needs=resident.body.named(now, 6),
    )


def send_warnings(city: City, resident: CityResident, link: ClientLink) -> None:
    """Say what is due, and come back when something next may be."""
    if resident.link is not link or not resident.is_alive:
        return
    now = city.clock.now
    levels = resident.body.at(now)
    due = min(now + LONGEST_WAIT, _ask_if_due(city, resident, levels))
    if min(levels[HUNGER], levels[THIRST], levels[ENERGY], levels[SOCIAL]) < 30 or levels[BLADDER] > 75:
        _warn(city, resident, link, levels)
        due = min(
            due,
            _send_pain(city, resident, link, levels),
            _report_failing_health(city, resident, link, levels),
        )
    city.clock.set(link.warning_timer, due)


def _ask_if_due(city: City, resident: CityResident, levels: list[float]) -> float:
    now, passed = city.clock.now, resident.milestones
    if levels[HEALTH] < 20:
        passed.add("near death")
    elif levels[HEALTH] > 50 and "near death" in passed and "recovered" not in passed:
        passed.add("recovered")
        ask_for_feedback(city, resident, "That was a close thing. What pulled you through?")
    settled_at = resident.arrived_at + rules.FIRST_FEEDBACK_SECONDS
    if now >= settled_at and "settled" not in passed:
        passed.add("settled")
        ask_for_feedback(city, resident, "Half an hour in: what do you make of the place so far?")
    if now >= resident.reflected_at + rules.FEEDBACK_SECONDS:
        ask_for_feedback(city, resident, _QUESTIONS[resident.reflections % len(_QUESTIONS)])
        resident.reflections, resident.reflected_at = resident.reflections + 1, now
    return min(resident.reflected_at + rules.FEEDBACK_SECONDS, settled_at if now < settled_at else math.inf)


def _warn(city: City, resident: CityResident, link: ClientLink, levels: list[float]) -> None:
    for need in (HUNGER, THIRST, ENERGY, BLADDER, SOCIAL):
        if need == ENERGY and resident.is_asleep:
            continue
        level = levels[need]
        is_poor, is_dire = (level > 75, level > 90) if need == BLADDER else (0 < level < 30, level < 15)
        if not (is_poor and link.is_due(NEEDS[need], city.clock.now, WARNING_SECONDS)):
            continue
        advice = _where_to_find(city, resident, need) if need in _SUPPLIES else {"suggestion": _ADVICE[need]}
        urgency = "critical" if is_dire else "moderate"
        city.emit(
            resident, "needs_warning", need=NEEDS[need], value=round(level, 1), urgency=urgency, **advice
        )


def _where_to_find(city: City, resident: CityResident, need: int) -> dict[str, Any]:
    now, (supply, node_type) = city.clock.now, _SUPPLIES[need]
    held = [
        {
            "item_id": item.id,
            "type": item.type,
            "name": good.name,
            "quantity": item.quantity,
            "hunger_restore": good.hunger,
            "thirst_restore": good.thirst,
        }
        for item in resident.inventory.values()
        if getattr(good := GOODS[item.type], NEEDS[need])
    ]
    advice: dict[str, Any] = {
        "suggestion": f"The shop sells {supply}.",
        # The stock city's id, as the real server gives in any city.
        "suggested_actions": [{"type": "move_to", "params": {"target": "council-supplies"}}],
        f"nearest_{supply}_source": None,
    }
    here = resident.position(now)
    nodes = [node for node in city.layout.nodes if node.type == node_type and node.uses(now)]
    if nodes:
        # As the crow flies, like the real server's: the railway may well lie between.
        node = min(nodes, key=lambda node: math.dist(here, node.middle))
        x, y = map(round, node.middle)
        far = round(math.dist(here, node.middle))
        source = {"type": node.type, "id": node.id, "x": x, "y": y, "distance": far, "uses": node.left}
        advice[f"nearest_{supply}_source"] = source
        advice["suggestion"] = f"There is {supply} at {node.id}, {far} px off, and in the shop."
        advice["suggested_actions"] = [
            {"type": "move_to", "params": {"x": x, "y": y}},
            {"type": "forage", "params": {"node_id": node.id}},
        ]
    if held:
        advice["suggestion"] = f"You are carrying {supply}."
        advice["suggested_actions"] = [{"type": "consume", "params": {"item_id": held[0]["item_id"]}}]
    return {**advice, f"has_{supply}_in_inventory": bool(held), "consumable_items": held}


def _send_pain(city: City, resident: CityResident, link: ClientLink, levels: list[float]) -> float:
    now, due = city.clock.now, math.inf
    is_harmed = not (levels[HUNGER] and levels[THIRST] and levels[SOCIAL])
    for need, marks in _PAIN_BELOW.items():
        if resident.is_asleep or (need == HEALTH and not is_harmed):
            continue
        pain = next((pain for mark, pain in zip(marks, _PAINS, strict=True) if levels[need] < mark), None)
        if pain:
            (intensity, every), subject = pain, f"pain {need}"
            if link.is_due(subject, now, every):
                text = f"{_ACHES[need]} {_DEGREES[intensity]}"
                needs = resident.body.named(now)
                resident.tell(Pain(message=text, source=NEEDS[need], intensity=intensity, needs=needs))
            due = min(due, link.told_at[subject] + every)
    return due


def _report_failing_health(
    city: City, resident: CityResident, link: ClientLink, levels: list[float]
) -> float:
    if levels[HEALTH] >= 50 or (levels[HUNGER] and levels[THIRST]):
        return math.inf
    now = city.clock.now
    if now >= link.next_health_alarm:
        link.next_health_alarm = now + resident.dice.expovariate(1 / ALARM_SECONDS)
        needs = resident.body.named(now)
        del needs["bladder"], needs["social"]
        city.emit(resident, "health_critical", **needs)
    return link.next_health_alarm
