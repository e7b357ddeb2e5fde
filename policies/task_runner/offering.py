"""Puts open tasks into the ranking, each as a behaviour named `task_` and its kind."""

from functools import partial

from policies.clock import MINUTE
from policies.needs import BLADDER, ENERGY, HUNGER, INTERRUPT, OVERDUE, SOCIAL, THIRST
from policies.plans import Do, Pause, Plan, Setback, stand_still, wait
from policies.policy import Behaviour, Offer, Option, Policy
from policies.restrictions import DESCRIPTIONS
from policies.roles.following import follow
from policies.roles.priority import PASTIME
from policies.roles.role import Companion, Role
from policies.situation import Situation
from policies.talk.speaking import may_say_at
from policies.task_runner.task_plans import Impossible, TaskPlan, is_in_earshot, plan_for, search
from policies.tasks import vocabulary as tasks
from policies.tasks.memory import TakenTask, TaskMemory
from policies.tasks.queue import end_task
from relay_client.actions import Wake

_PREFIX = "task_"
_PROPOSED = 0.45
"""A model's proposal only competes with errands."""
_UNINVITED = ("model", "talk")
_MOST_SETBACKS = 5
_LINGERS_FOR = MINUTE
_STANDS_AT_MOST = 40 * MINUTE
_NEEDY_BELOW, _RECOVERED_ABOVE = 45, 60
_TASKS_BEFORE_A_BREAK = 8 * MINUTE
_LONGEST_BREAK = 20 * MINUTE
_STAYING = (tasks.Wait, tasks.Follow, tasks.Talk)


def is_on_a_task(now: Situation) -> bool:
    return now.memory.doing is not None and now.memory.doing[0].startswith(_PREFIX)


def review_break(now: Situation, seconds: float) -> None:
    """An overdue need starts a break at once, and a low one after a few minutes of its owner's tasks."""
    memory, me = TaskMemory.of(now), now.me
    lowest = min(me.thirst, me.hunger, me.energy, me.social, BLADDER.headroom(me.bladder) + 15)
    is_overdue = any(need.is_overdue(me) for need in (THIRST, HUNGER, ENERGY, SOCIAL, BLADDER))
    if memory.break_began_at is None:
        memory.needy_seconds = (
            memory.needy_seconds + seconds * is_on_a_task(now) if lowest < _NEEDY_BELOW else 0
        )
        can_wait = all(each.source in (*_UNINVITED, "command") for each in memory.open)
        is_due = (
            lowest < _NEEDY_BELOW
            if memory.open and can_wait
            else memory.needy_seconds > _TASKS_BEFORE_A_BREAK
        )
        if is_overdue or is_due:
            memory.break_began_at = now.time
    elif not is_overdue and (lowest > _RECOVERED_ABOVE or now.time > memory.break_began_at + _LONGEST_BREAK):
        memory.break_began_at, memory.needy_seconds = None, 0


def task_behaviours(now: Situation, policy: Policy) -> list[Behaviour]:
    return [
        *(
            Behaviour(_name(taken), partial(_offer, taken=taken, policy=policy), ("asleep", "detained"))
            for taken in TaskMemory.of(now).open
            if not isinstance(taken.task, tasks.Save)
        ),
        Behaviour(f"{_PREFIX}stay", _linger),
    ]


def _name(taken: TakenTask) -> str:
    return _PREFIX + taken.kind.replace("-", "_")


def is_running(now: Situation, taken: TakenTask) -> bool:
    doing = now.memory.doing
    return doing is not None and doing[0] == _name(taken) and doing[1].split()[:1] == [str(taken.id)]


def _is_quick(taken: TakenTask) -> bool:
    return isinstance(taken.task, tasks.Say | tasks.QuitJob)


def current_task(now: Situation) -> TakenTask | None:
    """In the order given, but a line is said during a wait, and neighbours and the model come last."""
    queue = [each for each in TaskMemory.of(now).open if not isinstance(each.task, tasks.Save)]
    queue.sort(key=lambda each: (not isinstance(each.task, tasks.OutsideAction), each.source in _UNINVITED))
    if queue and isinstance(queue[0].task, _STAYING):
        upcoming = next((each for each in queue if not isinstance(each.task, _STAYING)), None)
        if upcoming and _is_quick(upcoming):
            return upcoming
    return queue[0] if queue else None


def _score(now: Situation, source: str) -> float:
    """OVERDUE takes over from any errand at once, and just under it gives way to an overdue need at once."""
    if TaskMemory.of(now).break_began_at is not None or now.time - now.body.standing_since >= _STANDS_AT_MOST:
        return PASTIME
    return _PROPOSED if source == "model" else OVERDUE - 0.001 * is_on_a_task(now)


def _offer(now: Situation, taken: TakenTask, policy: Policy) -> Offer:
    if taken.status != "accepted":
        return f"task {taken.id} is {taken.status}"
    if taken is not current_task(now):
        return f"task {taken.id} waits its turn"
    score, task = _score(now, taken.source), taken.task
    if now.restraint == "asleep" and not isinstance(task, tasks.OutsideAction | tasks.QuitJob):
        return _offer_to_wake(now, taken, score)
    if now.restraint == "detained" and not isinstance(task, tasks.Say):
        return DESCRIPTIONS[now.restraint]
    taken.began_at = now.time if taken.began_at is None else taken.began_at
    if _needs_finding(now, taken):
        return _option(now, taken, score, search(now, taken), "looking for them")
    if isinstance(task, tasks.Follow):
        option = follow(now, taken.person_id, (Role.of(now).companion or Companion()).distance, score)
        return _option(now, taken, option.score, _go_on(option.plan))
    if isinstance(task, tasks.Run):
        return _offer_behaviour(now, taken, policy, score)
    if _is_quick(taken) and (not taken.person_id or is_in_earshot(now, taken.person_id)):
        # It takes a moment and stops no walk, so only an emergency comes first.
        wait = may_say_at(now, taken.person_id) - now.time if isinstance(task, tasks.Say) else 0
        if wait <= 0 or is_running(now, taken):
            score = INTERRUPT + 0.02
    return _option(now, taken, score, plan_for(now, taken))


def _needs_finding(now: Situation, taken: TakenTask) -> bool:
    if not taken.person_id or now.person(taken.person_id) or now.restraint:
        return False
    if isinstance(taken.task, tasks.Say):
        return not is_in_earshot(now, taken.person_id)
    return not (isinstance(taken.task, tasks.Talk) and taken.progress)


def _offer_to_wake(now: Situation, taken: TakenTask, score: float) -> Offer:
    is_rested = now.me.energy >= (25 if _is_quick(taken) else 60) and now.since("fell asleep") > 11
    if not is_rested or isinstance(taken.task, tasks.Wait) or (score <= PASTIME and not _is_quick(taken)):
        now.look_within(5)
        return "asleep"
    return Option(OVERDUE, f"waking for task {taken.id}", _wake(now), f"{taken.id} waking")


def _wake(now: Situation) -> Plan:
    yield Do(Wake(), lambda: not now.me.is_asleep)


def _offer_behaviour(now: Situation, taken: TakenTask, policy: Policy, score: float) -> Offer:
    behaviour = next((each for each in policy.behaviours if each.name == taken.subject), None)
    offer = behaviour.offer(now) if behaviour else "its policy no longer has that behaviour"
    if isinstance(offer, str) or not offer:
        reason = offer if isinstance(offer, str) else "there is nothing to do"
        end_task(now, taken, "done" if taken.progress else "failed", reason)
        return reason
    best = max(offer, key=lambda option: option.score) if isinstance(offer, list) else offer
    return _option(now, taken, score, _run(taken, best), str(best.target))


def _run(taken: TakenTask, option: Option) -> TaskPlan:
    taken.progress = 1
    yield from option.plan
    return f"it ran {taken.subject} ({option.reason})"


def _go_on(plan: Plan) -> TaskPlan:
    yield from plan
    return None


def _option(now: Situation, taken: TakenTask, score: float, plan: TaskPlan, stage: str = "") -> Option:
    reason = f"{taken.text}, as asked" + (f"; {stage}" if stage.startswith("looking") else "")
    return Option(score, reason, _attempt(now, taken, plan), f"{taken.id} {stage}".strip())


def _attempt(now: Situation, taken: TakenTask, plan: TaskPlan) -> Plan:
    try:
        outcome = yield from plan
    except (Impossible, tasks.TaskRefused) as problem:
        end_task(now, taken, "failed", str(problem))
    except Setback as setback:
        taken.reason = str(setback)[:200]
        # Somebody who keeps moving on may yet stop; the search has its own limit.
        taken.setbacks += not (
            now.restraint or (taken.person_id and not setback.result and not _is_quick(taken))
        )
        if taken.setbacks >= (2 if setback.result or _is_quick(taken) else _MOST_SETBACKS):
            end_task(now, taken, "failed", taken.reason)
        else:
            yield from wait(now, seconds=1 + taken.setbacks)
    else:
        if outcome is None:
            return
        end_task(now, taken, "done", outcome)
        if not isinstance(taken.task, tasks.Say | tasks.QuitJob | tasks.OutsideAction | tasks.Run):
            TaskMemory.of(now).linger_until = now.time + _LINGERS_FOR * (taken.source not in _UNINVITED)


def _linger(now: Situation) -> Offer:
    memory = TaskMemory.of(now)
    if now.time >= memory.linger_until or current_task(now):
        return "it has no reason to stay"
    return Option(_score(now, ""), "staying where its task took it", _stay(now, memory.linger_until))


def _stay(now: Situation, until: float) -> Plan:
    yield from stand_still(now)
    yield Pause(until - now.time)
