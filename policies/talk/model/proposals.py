"""The actions that a character's file lets a model propose. A proposal is checked, and then only competes."""

import json
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict

from policies import tasks
from policies.clock import MINUTE
from policies.needs import NOURISHMENT
from policies.situation import ProfilePart, Situation
from policies.talk import gifts
from policies.talk.memory import TalkMemory
from policies.tasks.actions import announce, cancel_from, task_for, task_named

GIFTS = ("give", "give_item", "gift")
_LASTS_AT_MOST = 5 * MINUTE
_NOT_FOR_A_STRANGER_TO_PROMPT = (tasks.Give, tasks.Pay, tasks.Pause, tasks.Cancel, tasks.Save)


class Proposable(BaseModel):
    """An action that a model may propose."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    name: str
    description: str
    parameters: dict[str, Any]
    """A JSON Schema."""
    strict: bool = True


class Character(ProfilePart):
    """As much of the role as talk needs."""

    key: ClassVar[str] = "role"
    proposable: tuple[Proposable, ...]


class BadProposal(ValueError):
    """Worded for the log, and for the model, which may be asked again."""


def checked_parameters(action: Proposable, given: dict[str, Any]) -> dict[str, Any]:
    """With their defaults. Raises BadProposal."""
    from jsonschema import Draft7Validator  # Slow to import, and few residents need it.

    fields = action.parameters.get("properties", {})
    if action.strict and (unknown := [key for key in given if key not in fields]):
        raise BadProposal(f"{action.name} has no parameter {unknown[0][:40]!a}")
    defaults = {key: f["default"] for key, f in fields.items() if isinstance(f, dict) and "default" in f}
    parameters = defaults | {key: value for key, value in given.items() if key in fields}
    if error := next(Draft7Validator(action.parameters).iter_errors(parameters), None):
        raise BadProposal(f"the parameters of {action.name} are wrong: {error.message[:200]}")
    cleaned: dict[str, Any] = json.loads(json.dumps(parameters, ensure_ascii=False).encode(errors="replace"))
    return cleaned


def take_up(now: Situation, person_id: str, name: str, args: dict[str, Any]) -> str:
    """Returns what it has taken on, or nothing for an action that only plugins know. Raises TaskRefused."""
    if task_named(name) in GIFTS:
        goods = now.memory.market.goods
        kinds = [item.type for item in now.me.inventory if item.id in args.values()] + list(args.values())
        named = [goods[kind] for kind in kinds if isinstance(kind, str) and kind in goods]
        needs = tuple(need for need in NOURISHMENT if any(good.gives(need) > 5 for good in named))
        gift = gifts.promise(now, TalkMemory.of(now).person(person_id), needs or NOURISHMENT)
        if isinstance(gift, str):
            raise tasks.TaskRefused(f'"{gift}"')
        return f"give 1 {gifts.item_name(now, gift.type)}"
    task = task_for(now, name, person_id, args)
    if task is None:
        return ""
    if isinstance(task, _NOT_FOR_A_STRANGER_TO_PROMPT):
        raise tasks.TaskRefused("only its owner can ask for that")
    text = str(task)
    if isinstance(task, tasks.Wait | tasks.Follow):
        task = task.model_copy(update={"minutes": min(task.minutes, _LASTS_AT_MOST / MINUTE)})
        text = f"{task.kind} for {task.minutes:g} minutes"
    taken = tasks.add_task(now, task, "model")
    taken.expires_at = now.time + _LASTS_AT_MOST
    cancel_from(now, "model", keeping=taken.id)
    TalkMemory.of(now).person(person_id).current.is_acting = True
    return text


def report(now: Situation, person_id: str, name: str, args: dict[str, Any], refusal: str = "") -> None:
    """To plugins and to the owner."""
    announce(now, "proposal", name, person_id, args)
    now.notify("proposal", f"The model proposes {name}{f', which is refused: {refusal}' if refusal else ''}.")
