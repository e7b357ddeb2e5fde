"""Takes in tasks that arrive as signals, ends those whose time has come, and applies standing orders."""

from dataclasses import replace
from functools import partial

from policies.behaviours.idling import move_along
from policies.builtin import survivor
from policies.clock import MINUTE
from policies.inputs import Signal
from policies.plans import Plan, stand_still, wait
from policies.policy import Behaviour, Offer, Option, Policy
from policies.roles.memory import Call, RoleMemory, keep_recent
from policies.settings import Settings
from policies.situation import Situation
from policies.talk.memory import TalkMemory
from policies.task_runner.offering import is_running, review_break, task_behaviours
from policies.tasks import vocabulary as tasks
from policies.tasks.memory import TakenTask, TaskMemory
from policies.tasks.names import name_of
from policies.tasks.queue import add_task, end_task
from relay_client.actions import Inspect

SUBMIT = "task.submit"
"""Its data is `task` (see `Task.to_json`), `source`, and a `ref` that the first answer carries back."""
_KEEPS_IT_ALIVE = (
    "drink",
    "eat",
    "toilet",
    "sleep",
    "wake",
    "forage",
    "shop",
    "explore",
    "move_along",
)
_PRESSING = 0.55


def update_tasks(now: Situation) -> None:
    memory = TaskMemory.of(now)
    for line in TalkMemory.of(now).fresh:
        keep_recent(memory.heard_names, line.speaker, line.name)
        keep_recent(RoleMemory.of(now).calls, line.speaker, Call(now.me.x, now.me.y, line.distance, now.time))
    for news in now.news:
        if isinstance(news, Signal) and news.topic == SUBMIT:
            _submit(now, news.data)
    if memory.open or now.time < memory.linger_until:
        seconds = now.since("reviewed its tasks")
        seconds = seconds if seconds < 5 * MINUTE else 0
        now.mark("reviewed its tasks")
        review_break(now, seconds)
        for taken in memory.open[:]:
            _review(now, taken, seconds)
    else:
        memory.break_began_at = None


def _submit(now: Situation, data: dict[str, object]) -> None:
    ref, source = str(data.get("ref", "")), str(data.get("source", "owner"))
    try:
        add_task(now, tasks.parse_task(data.get("task")), source, ref=ref)
    except tasks.TaskRefused as refusal:
        now.signal("task.refused", {"ref": ref, "reason": str(refusal)})
        now.notify("task_refused", f"Refused a task: {refusal}.", at_most_every=1)


def _review(now: Situation, taken: TakenTask, seconds: float) -> None:
    memory, task = TaskMemory.of(now), taken.task
    if not is_running(now, taken):
        if not isinstance(task, tasks.Talk):
            taken.before = None  # Whatever changes meanwhile is not its doing.
    elif taken.person_id and not now.person(taken.person_id):
        taken.searched_seconds += seconds
    elif isinstance(task, tasks.Follow):
        taken.searched_seconds = 0
    if isinstance(task, tasks.Save) and now.me.wallet >= task.amount:
        end_task(
            now, taken, "done", f"it has {now.me.wallet:g} QUID" if task.amount else "it saves for nothing"
        )
    elif fate := _fate_of(now, taken.person_id):
        end_task(now, taken, "failed", f"{name_of(now, taken.person_id)} {fate}")
    elif isinstance(task, tasks.Wait | tasks.Follow) and taken.began_at is not None:
        _review_stay(now, taken, taken.began_at + task.minutes * MINUTE)
    elif now.time >= taken.expires_at and memory.paused_at is None:
        cause = "its needs came first" if memory.break_began_at is not None else taken.reason
        cause = "it was under arrest" if now.restraint == "detained" else cause
        end_task(now, taken, "failed", f"it expired{': ' if cause else ''}{cause}")


def _review_stay(now: Situation, taken: TakenTask, until: float) -> None:
    now.look_within(until - now.time)
    is_followed_by_another = isinstance(taken.task, tasks.Follow) and any(
        each.id > taken.id
        and each.source == taken.source
        and not isinstance(each.task, tasks.Say | tasks.Save | tasks.QuitJob)
        for each in TaskMemory.of(now).open
    )
    if now.time >= until or is_followed_by_another:
        end_task(now, taken, "done", "another task follows" if now.time < until else "the time is up")


def _fate_of(now: Situation, person_id: str) -> str:
    if person_id in now.sightings and now.sightings[person_id].is_dead:
        return "is dead"
    for action, result in now.results:
        if isinstance(action, Inspect) and action.target_id == person_id:
            if result.reason == "target_not_found":
                return "is no longer in the city"
            if str(result.data.get("status")).lower() in ("dead", "deceased"):
                return "is dead"
    return ""


def apply_tasks(now: Situation, policy: Policy) -> Policy:
    memory = TaskMemory.of(now)
    has_tasks = bool(memory.open) or now.time < memory.linger_until
    if now.memory.is_rescued:
        return policy
    if memory.paused_at is not None:
        outside = [each for each in task_behaviours(now, policy) if each.name == "task_outside_action"]
        return _PAUSED.with_(*outside) if outside else _PAUSED
    if memory.stays_out_of_work and "find_job" in policy.names:
        policy = policy.without("find_job")
    if memory.savings_goal:
        # On top of the usual reserve, from which it borrows until its next wage.
        reserve = memory.savings_goal + policy.settings.reserve_quid
        policy = policy.with_settings(policy.settings.model_copy(update={"reserve_quid": reserve}))
        if now.me.wallet < memory.savings_goal and "work" in policy.names:
            policy = policy.reweighted(work=1.39)  # Above pastimes, and below any need.
    if not has_tasks:
        return policy
    # Whatever the policy, a task may keep it standing for hours.
    added = [*([] if move_along.name in policy.names else [move_along]), *task_behaviours(now, policy)]
    return replace(policy, behaviours=(*policy.behaviours, *added))


def _when_pressing(now: Situation, behaviour: Behaviour) -> Offer:
    offer = behaviour.offer(now)
    if isinstance(offer, str) or now.is_doing(behaviour.name):
        return offer
    options = offer if isinstance(offer, list) else [offer]
    return [option for option in options if option.score >= _PRESSING] or "it is paused, and that can wait"


def _stand(now: Situation) -> Plan:
    yield from stand_still(now)
    yield from wait(now, minutes=3)


_PAUSED = Policy(
    "paused",
    (
        *(
            replace(each, offer=partial(_when_pressing, behaviour=each))
            for each in survivor.behaviours
            if each.name in _KEEPS_IT_ALIVE
        ),
        *(each for each in survivor.behaviours if each.name == "seek_company"),
        Behaviour("paused", lambda now: Option(0.3, "it does only what keeps it alive", _stand(now))),
    ),
    settings=Settings(company_below=50),
)
