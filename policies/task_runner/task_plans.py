"""A plan for each kind of task. One that returns text has done its task; one that returns None goes on."""

from collections.abc import Callable, Generator
from contextlib import suppress
from functools import partial

from policies import supplies
from policies.clock import MINUTE
from policies.knowledge.atlas import Located, Place, Spot
from policies.plans import Do, Pause, Plan, Setback, Step, approach, stand_still, travel
from policies.roles.following import find
from policies.situation import Situation
from policies.society import behaviours as society
from policies.society import gatherings, news
from policies.society.conversation import FRAMEWORK
from policies.society.draft import Draft
from policies.society.topics import Say
from policies.talk.behaviours import open_conversation
from policies.talk.memory import TalkMemory
from policies.talk.speaking import may_say_at, say
from policies.tasks import names
from policies.tasks import vocabulary as tasks
from policies.tasks.memory import TakenTask, TaskMemory
from policies.tasks.queue import lack_of_goods
from relay_client import ActionResult
from relay_client.actions import ListPetitions, QuitJob, VotePetition, WritePetition

TaskPlan = Generator[Step, ActionResult | None, str | None]

BESIDE = 70
_SEARCHES_FOR = 20 * MINUTE
_MOST_IN_A_PURCHASE = 10
_SILENCE_ENDS_A_TALK = 45.0
_OUTSIDE_ACTION_HOLDS = 30.0


class Impossible(Exception):
    """Trying again would not help."""


def plan_for(now: Situation, taken: TakenTask) -> TaskPlan:
    task = taken.task
    return _PLANS[type(task)](now, taken, task)


def search(now: Situation, taken: TakenTask) -> TaskPlan:
    """Follows any lead, and then goes round the buildings and the wild. Sighting them ends this plan."""
    if taken.searched_seconds > _SEARCHES_FOR:
        name = names.name_of(now, taken.person_id)
        raise Impossible(f"it looked for {name} for {_SEARCHES_FOR / MINUTE:.0f} minutes in vain")
    with suppress(Setback):
        if (mate := now.team.mates.get(taken.person_id)) and not mate.is_walking:
            yield from approach(now, mate, BESIDE)
        yield from find(now, taken.person_id)
    yield from _search_somewhere(now, taken)
    return None


def _search_somewhere(now: Situation, taken: TakenTask) -> Plan:
    sites: dict[str, Located] = {**now.atlas.places, **now.atlas.nodes}
    if not sites.keys() - set(taken.searched):
        taken.searched.clear()
    unsearched = [key for key in sites if key not in taken.searched]
    if unsearched:
        key = min(unsearched, key=lambda key: (key in now.atlas.nodes, now.walk_seconds(sites[key])))
        taken.searched.append(key)
        with suppress(Setback):
            yield from travel(now, sites[key], within=BESIDE)
    yield Pause(1)


def _go_to_person(now: Situation, taken: TakenTask) -> Plan:
    """It aims afresh every few seconds, since they may be walking."""
    while (person := now.person(taken.person_id)) and now.distance(person) > BESIDE:
        yield from approach(now, person, BESIDE)
        yield Pause(0.5)


def _building(now: Situation, kind: str) -> Place:
    place = now.atlas.building_or_guess(kind)
    if place is None:
        raise Impossible(f"it knows of no {kind}")
    return place


def _say(now: Situation, taken: TakenTask, task: tasks.Say) -> TaskPlan:
    if taken.person_id and not is_in_earshot(now, taken.person_id):
        yield from _go_to_person(now, taken)
    yield from say(now, task.text, taken.person_id or None)
    return f"said, but {names.name_of(now, taken.person_id)} is asleep" if _is_asleep(now, taken) else "said"


def _is_asleep(now: Situation, taken: TakenTask) -> bool:
    person = now.person(taken.person_id)
    return person is not None and person.action == "sleeping"


def is_in_earshot(now: Situation, person_id: str) -> bool:
    """In sight and near, or just heard from."""
    person, known = now.person(person_id), TalkMemory.of(now).people.get(person_id)
    if person:
        return now.distance(person) <= 2 * BESIDE or now.restraint is not None
    return known is not None and now.time - known.answered_at < 30


def _go(now: Situation, taken: TakenTask, _task: tasks.Go) -> TaskPlan:
    if taken.person_id:
        yield from _go_to_person(now, taken)
    else:
        goal = taken.spot or now.atlas.places.get(taken.subject)
        yield from travel(now, goal or _building(now, now.atlas.guess_kind(taken.subject) or "such place"))
    yield from stand_still(now)
    return "arrived"


def _talk(now: Situation, taken: TakenTask, _task: tasks.Talk) -> TaskPlan:
    name = names.name_of(now, taken.person_id)
    known = TalkMemory.of(now).person(taken.person_id, name)
    if taken.before is None or not taken.progress:
        yield from _go_to_person(now, taken)
        yield from stand_still(now)
        if _is_asleep(now, taken):
            now.notify("task_waiting", f"Task {taken.id} waits for {name} to wake, and later tasks wait too.")
        while _is_asleep(now, taken):
            yield Pause(5)
        while (wait := may_say_at(now, taken.person_id) - now.time) > 0:
            yield Pause(wait)
        if not (person := now.person(taken.person_id)):
            return None
        taken.progress, taken.before = 1, now.time
        is_ours = person.agent_framework == FRAMEWORK and "chat" in now.repertoire
        yield from (society.open_with if is_ours else open_conversation)(now, person)
    while (wait := max(known.spoke_at, taken.before) + _SILENCE_ENDS_A_TALK - now.time) > 0:
        if known.current.has_said_goodbye and known.answered_at > taken.before:
            break
        yield Pause(min(wait, 5))
    return f"it talked with {name}" if known.answered_at > taken.before else f"{name} did not answer"


def _tell_somebody(now: Situation, taken: TakenTask, say: Say) -> TaskPlan:
    """The task is done with the first hearer. The `chat` behaviour takes it round to the rest."""
    person = min(filter(society.can_listen, now.people), key=now.distance, default=None)
    if person is None:
        taken.reason = "it found nobody to tell"
        mate = min(now.team.settled_mates(now.time), key=now.distance, default=None)
        if mate and now.distance(mate) > BESIDE:
            yield from approach(now, mate, BESIDE)
        elif now.people:
            yield Pause(5)
        else:
            yield from _search_somewhere(now, taken)
    elif not society.is_in_earshot(now, person):
        yield from approach(now, person, society.BESIDE)
    elif (wait := may_say_at(now, person.id) - now.time) > 0:
        yield from stand_still(now)
        yield Pause(wait)
    else:
        taken.reason, taken.progress = f"it told {names.name_of(now, person.id)}, and will tell others", 1
        yield from society.open_with(now, person, say)
    yield Pause(0.25)
    return None


def _announce(now: Situation, taken: TakenTask, task: tasks.Announce) -> TaskPlan:
    if not taken.progress:
        yield from _tell_somebody(now, taken, partial(news.announce, text=task.text))
    return taken.reason if taken.progress else None


def _invite(now: Situation, taken: TakenTask, task: tasks.Invite) -> TaskPlan:
    place = now.atlas.places.get(taken.subject) or _building(
        now, now.atlas.guess_kind(taken.subject) or "such place"
    )

    def say(draft: Draft) -> None:
        gatherings.invite(draft, gatherings.host(now, place, names.clock_named(task.time)))

    if not taken.progress:
        yield from _tell_somebody(now, taken, say)
    return taken.reason if taken.progress else None


def _wait(now: Situation, taken: TakenTask, task: tasks.Wait) -> TaskPlan:
    here = Spot(now.me.x, now.me.y)
    taken.spot = taken.spot or here
    yield from approach(now, taken.spot, BESIDE)
    yield from stand_still(now)
    yield Pause(task.minutes * MINUTE)
    return None


def _held(now: Situation, item_type: str) -> int:
    return sum(item.quantity for item in now.me.inventory if item.type == item_type)


def _give(now: Situation, taken: TakenTask, task: tasks.Give) -> TaskPlan:
    if taken.before is None or _held(now, taken.subject) >= taken.before:
        if shortfall := lack_of_goods(now, taken.subject, task.count):
            raise Impossible(shortfall)
        taken.before = _held(now, taken.subject)
        yield from supplies.give(now, taken.person_id, taken.subject, task.count)
    return f"{names.name_of(now, taken.person_id)} got {task.count} {names.goods_name(now, taken.subject)}"


def _pay(now: Situation, taken: TakenTask, task: tasks.Pay) -> TaskPlan:
    if taken.before is None or now.me.wallet >= taken.before:
        if now.me.wallet < task.amount:
            raise Impossible(f"it has only {now.me.wallet:g} QUID")
        taken.before = now.me.wallet
        yield from supplies.pay(now, taken.person_id, task.amount)
    return f"{names.name_of(now, taken.person_id)} got {task.amount} QUID"


def _buy(now: Situation, taken: TakenTask, task: tasks.Buy) -> TaskPlan:
    name = names.goods_name(now, taken.subject)
    while True:
        if taken.before is not None:
            taken.progress += max(0, _held(now, taken.subject) - int(taken.before))
        if taken.progress >= task.count:
            return f"it bought {task.count} {name}, and has {now.me.wallet:g} QUID left"
        taken.before = _held(now, taken.subject)
        try:
            yield from supplies.buy(now, taken.subject, min(task.count - taken.progress, _MOST_IN_A_PURCHASE))
        except Setback as setback:
            # Money and stock do not mend by trying again, as a walk may.
            if not (setback.result or isinstance(setback, supplies.CannotBuy)):
                raise
            raise Impossible(f"{setback}{f'; it bought {taken.progress}' * bool(taken.progress)}") from None


def _job(now: Situation, taken: TakenTask, task: tasks.Job) -> TaskPlan:
    TaskMemory.of(now).stays_out_of_work = False
    if now.me.employment and not task.job:
        return f"it works as {now.me.employment.job}"
    yield from travel(now, _building(now, "hall"))
    yield from supplies.ask_for_jobs(now)
    jobs = supplies.known_jobs(now)
    if task.job:
        chosen = names.choose(task.job, "job", [names.Candidate(j.id, j.title, [j.title]) for j in jobs])
        jobs = [job for job in jobs if job.id == chosen.id]
        if now.me.employment and now.me.employment.job == chosen.label:
            return f"it works as {chosen.label}"
    job = max((job for job in jobs if job.openings), key=lambda job: job.wage, default=None)
    if job is None:
        raise Impossible(f"there is no opening for {jobs[0].title}" if task.job else "no job has an opening")
    if now.me.employment:
        yield Do(QuitJob(), lambda: now.me.employment is None)
    yield from supplies.apply_for_job(now, job)
    return f"it works as {job.title}"


def _quit_job(now: Situation, _taken: TakenTask, _task: tasks.QuitJob) -> TaskPlan:
    TaskMemory.of(now).stays_out_of_work = True
    if now.me.employment:
        yield Do(QuitJob(), lambda: now.me.employment is None)
    return "it stays out of work until it is given the task `job`"


def _vote(now: Situation, taken: TakenTask, task: tasks.Vote) -> TaskPlan:
    civic = now.memory.civic
    if not taken.subject:
        yield ListPetitions()
        listed = [
            names.Candidate(
                p.id, f"{p.category}: {p.description[:40]!r} (id {p.id[:8]})", [p.category, p.description]
            )
            for p in civic.petitions
            if p.status == "open"
        ]
        taken.subject = names.choose(task.petition, "open petition", listed).id
    yield from travel(now, _building(now, "hall"))
    yield from _once(taken, VotePetition(petition_id=taken.subject, vote=task.vote))
    civic.voted.append(taken.subject)
    return f"it voted {task.vote}"


def _petition(now: Situation, taken: TakenTask, task: tasks.Petition) -> TaskPlan:
    yield from travel(now, _building(now, "hall"))
    yield from _once(taken, WritePetition(category=task.category, description=task.text))
    return "filed"


def _once(taken: TakenTask, action: VotePetition | WritePetition) -> Plan:
    """No frame shows these, and twice is worse than not at all."""
    if not taken.progress:
        taken.progress = 1
        try:
            yield action
        except Setback as setback:
            taken.progress = 0
            raise (Impossible(str(setback)) if setback.result else setback) from None


def _outside_action(now: Situation, taken: TakenTask, task: tasks.OutsideAction) -> TaskPlan:
    now.body.walking_to = ""
    began = taken.began_at or now.time
    # A `move` goes on until something stops it, so it is left no longer than any other action.
    while now.time < began + _OUTSIDE_ACTION_HOLDS or (task.action == "move_to" and now.me.is_walking):
        yield Pause(1)
    return "the body was left to it"


_PLANS: dict[type[tasks.Task], Callable[..., TaskPlan]] = {
    tasks.Say: _say,
    tasks.Go: _go,
    tasks.Talk: _talk,
    tasks.Announce: _announce,
    tasks.Invite: _invite,
    tasks.Wait: _wait,
    tasks.Give: _give,
    tasks.Pay: _pay,
    tasks.Buy: _buy,
    tasks.Job: _job,
    tasks.QuitJob: _quit_job,
    tasks.Vote: _vote,
    tasks.Petition: _petition,
    tasks.OutsideAction: _outside_action,
}
