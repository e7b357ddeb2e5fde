"""Takes tasks in and ends them. Each change goes out as a `task` signal and as a notice."""

from policies.clock import HOUR, LONG_AGO, MINUTE
from policies.knowledge.atlas import Node, Place, Spot
from policies.situation import Situation
from policies.tasks import names
from policies.tasks import vocabulary as tasks
from policies.tasks.memory import Status, TakenTask, TaskMemory
from policies.tasks.places import seconds_until
from policies.tasks.vocabulary import Task, TaskRefused

MOST_OPEN = 20
_EXPIRES_AFTER = HOUR
_SAVING_EXPIRES_AFTER = 30 * 24 * HOUR
_MOST_ENDED = 10


def add_task(now: Situation, task: Task, source: str = "plugin", *, ref: str = "") -> TakenTask:
    """Give the resident a task, and return its record, whose `status` and `reason` follow it.

    Raises TaskRefused for a doubtful name, a task that cannot be done, or a full queue.
    """
    memory = TaskMemory.of(now)
    is_order = isinstance(task, tasks.Pause | tasks.Resume | tasks.Cancel)
    if len(memory.open) >= MOST_OPEN and not is_order and not isinstance(task, tasks.OutsideAction):
        raise TaskRefused(f"it has {MOST_OPEN} open tasks, which is the limit. Wait, or cancel some")
    taken = TakenTask(memory.taken + 1, task.to_json(), source, str(task), _expiry(now, task))
    _resolve(now, task, taken)
    memory.taken += 1
    outcome = _take_effect(now, task)
    memory.open.append(taken)
    if outcome:
        end_task(now, taken, "done", outcome, ref=ref)
    else:
        _report(now, taken, ref)
    return taken


def end_task(now: Situation, taken: TakenTask, status: Status, reason: str = "", *, ref: str = "") -> None:
    memory = TaskMemory.of(now)
    if taken.status != "accepted":
        return
    taken.status, taken.reason = status, reason
    memory.open.remove(taken)
    memory.ended = [*memory.ended[1 - _MOST_ENDED :], taken]
    if isinstance(taken.task, tasks.Save) and status != "done":
        memory.savings_goal = 0
    _report(now, taken, ref)


def _report(now: Situation, taken: TakenTask, ref: str) -> None:
    now.signal("task", {**taken.summary(), "ref": ref})
    text = f"Task {taken.id} ({taken.text}) {taken.status}{': ' if taken.reason else ''}{taken.reason}."
    now.notify("task_failed" if taken.status == "failed" else "task", text)


def _expiry(now: Situation, task: Task) -> float:
    """An hour after the waiting and following that is asked for, its own and that of those before it."""
    if isinstance(task, tasks.Save):
        return now.time + _SAVING_EXPIRES_AFTER
    asked = [*(each.task for each in TaskMemory.of(now).open), task]
    minutes = sum(each.minutes for each in asked if isinstance(each, tasks.Wait | tasks.Follow))
    return now.time + minutes * MINUTE + _EXPIRES_AFTER


def _resolve(now: Situation, task: Task, taken: TakenTask) -> None:
    """Names are settled at once, so that whoever asked can mend them."""
    if typed := getattr(task, "person", None) or getattr(task, "to", None):
        taken.person_id = names.person_named(now, typed)
        field = "to" if isinstance(task, tasks.Say) else "person"
        taken.text = str(task.model_copy(update={field: names.name_of(now, taken.person_id)}))
    # What it will have by then depends on the tasks before this one.
    is_next = not any(isinstance(each.task, tasks.Buy | tasks.Run) for each in TaskMemory.of(now).open)
    goods = now.memory.market.goods
    match task:
        case tasks.Go():
            _resolve_target(now, task, taken)
        case tasks.Invite():
            _resolve_invitation(now, task, taken)
        case tasks.Give():
            held = [item.type for item in now.me.inventory]
            mine = is_next and _has_goods_called(now, task.item, held)
            taken.subject = names.goods_named(
                now, task.item, "goods", held if mine else dict.fromkeys([*goods, *held])
            )
            if is_next and (shortfall := lack_of_goods(now, taken.subject, task.count)):
                raise TaskRefused(shortfall)
        case tasks.Pay() if now.me.wallet < task.amount:
            raise TaskRefused(f"it has only {now.me.wallet:g} QUID")
        case tasks.Buy():
            sold = [kind for kind, good in goods.items() if good.price is not None or "map" in kind]
            taken.subject = names.goods_named(now, task.item, "goods on sale called", sold)
        case tasks.Run():
            known = [names.Candidate(each, each, [each]) for each in sorted(now.repertoire)]
            taken.subject = names.choose(task.behaviour, "behaviour", known).id
        case tasks.Job(job=str(title)) if now.memory.market.jobs:
            known = [names.Candidate(job.id, job.title, [job.title]) for job in now.memory.market.jobs]
            taken.subject = names.choose(title, "job", known).id


def _resolve_target(now: Situation, task: tasks.Go, taken: TakenTask) -> None:
    match names.target_named(now, task.target):
        case str(person_id):
            taken.person_id, taken.text = person_id, f"go to {names.name_of(now, person_id)}"
        case Place() as place:
            taken.subject, taken.text = place.id, f"go to {place.name or task.target}"
        case Node() | Spot() as spot:
            taken.spot = Spot(spot.x, spot.y)


def _resolve_invitation(now: Situation, task: tasks.Invite, taken: TakenTask) -> None:
    clock, place = names.clock_named(task.time), names.place_named(now, task.place)
    if (wait := seconds_until(now, clock)) is None:
        raise TaskRefused("this city's frames have no clock, so nobody could keep to an hour")
    taken.subject, taken.expires_at = place.id, min(taken.expires_at, now.time + wait)
    taken.text = f"invite {place.kind} {clock} city time"


def _has_goods_called(now: Situation, typed: str, held: list[str]) -> bool:
    """With only spring water in the pack, "water" means that."""
    candidates = [names.Candidate(each, each, [each, names.goods_name(now, each)]) for each in held]
    return bool(names.matches(typed, candidates))


def lack_of_goods(now: Situation, item_type: str, count: int) -> str:
    held = sum(item.quantity for item in now.me.inventory if item.type == item_type)
    if held >= count:
        return ""
    return f"it has {f'only {held}' if held else 'no'} {names.goods_name(now, item_type)}"


def _take_effect(now: Situation, task: Task) -> str:
    """What a task changes as soon as it is taken. Returns its outcome if that is all there is to it."""
    memory = TaskMemory.of(now)
    match task:
        case tasks.Pause():
            memory.paused_at = now.time if memory.paused_at is None else memory.paused_at
            return "it does only what keeps it alive"
        case tasks.Resume():
            return _resume(now)
        case tasks.Cancel():
            return _cancel(now, task.id)
        case tasks.Save():
            _supersede(now, tasks.Save, "cancelled", "a new aim replaces it")
            memory.savings_goal = task.amount
        case tasks.OutsideAction():
            _supersede(now, tasks.OutsideAction, "done", "another action followed it")
            if task.action in ("quit_job", "apply_job"):
                memory.stays_out_of_work = task.action == "quit_job"
    return ""


def _supersede(now: Situation, kind: type[Task], status: Status, reason: str) -> None:
    for earlier in [each for each in TaskMemory.of(now).open if isinstance(each.task, kind)]:
        end_task(now, earlier, status, reason)


def _resume(now: Situation) -> str:
    memory = TaskMemory.of(now)
    if memory.paused_at is None:
        return "it was not paused"
    for each in memory.open:
        each.expires_at += now.time - memory.paused_at
    memory.paused_at = None
    return "it goes on with its life"


def _cancel(now: Situation, task_id: int | None) -> str:
    memory = TaskMemory.of(now)
    chosen = [each for each in memory.open if task_id in (None, each.id)]
    if task_id is not None and not chosen:
        listed = ", ".join(f"{each.id} ({each.text})" for each in memory.open) or "none"
        raise TaskRefused(f"it has no open task {task_id}. Open: {listed}")
    for each in chosen:
        end_task(now, each, "cancelled")
    memory.linger_until = LONG_AGO
    return f"{len(chosen)} cancelled"
