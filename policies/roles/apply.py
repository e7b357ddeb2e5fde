"""Adds a role's behaviours to the policy."""

from contextlib import suppress
from dataclasses import replace

from policies.behaviours.idling import move_along
from policies.clock import HOUR, MINUTE
from policies.inputs import Input
from policies.knowledge.memory import Memory
from policies.policy import Policy
from policies.roles.commands import hear_commands
from policies.roles.companion import accompany, attend
from policies.roles.guiding import host, keep_post
from policies.roles.identity import identify, note_passports
from policies.roles.memory import RoleMemory
from policies.roles.narrating import narrate
from policies.roles.priority import review_leave
from policies.roles.role import Role
from policies.roles.touring import listen_quietly, take_tour
from policies.situation import Situation
from policies.talk.behaviours import reply
from policies.tasks import TaskRefused, add_task
from policies.tasks.actions import task_for
from policies.teamwork import notes_in


def hear_team(memory: Memory, message: Input, _time: float) -> bool:
    for note in notes_in(message):
        RoleMemory.within(memory).hear(note)
    return False


def apply_role(now: Situation, policy: Policy) -> Policy:
    """Take in the frame, and return the policy with the role's behaviours added."""
    role = Role.of(now)
    if role.is_empty:
        return policy
    behaviours = list(policy.behaviours)
    review_leave(now)
    _point_out_what_is_missing(now)
    _take_up_stored_orders(now)
    if role.commands or role.companion or role.post:
        # Whatever the policy, it has lines to say and may stand for hours.
        behaviours += [each for each in (reply, move_along) if each.name not in policy.names]
    if role.commands or role.companion:
        note_passports(now)
        behaviours.append(identify)
    if role.companion:
        attend(now, role.companion)
        behaviours.append(accompany)
    if role.commands:
        hear_commands(now)
    if role.post:
        host(now, role.post)
        # With no hours off it could never work a job, and would only keep one from somebody else.
        behaviours = [each for each in behaviours if role.post.hours or each.name != "find_job"]
        behaviours.append(keep_post)
    if role.itinerary:
        listen_quietly(now)
        behaviours.append(take_tour)
    if role.chapters:
        narrate(now)
    # The lifeguard's policy runs alone.
    return policy if now.memory.is_rescued else replace(policy, behaviours=tuple(behaviours))


def _take_up_stored_orders(now: Situation) -> None:
    memory = RoleMemory.of(now)
    for source, order in (("command", memory.order), ("model", memory.proposal)):
        if order and order.until > now.time:
            args = {**order.args, "minutes": (order.until - now.time) / MINUTE}
            with suppress(TaskRefused):
                if task := task_for(now, order.name, order.person_id, args):
                    taken = add_task(now, task, source)
                    taken.spot = order.spot or taken.spot
    memory.order = memory.proposal = None


def _point_out_what_is_missing(now: Situation) -> None:
    role = Role.of(now)
    if now.since("checked its role") < 24 * HOUR:
        return
    now.mark("checked its role")
    if role.commands and not role.obeys:
        now.notify("hint", "The character has commands and obeys nobody. List residents with --obey.")
    if role.companion and not role.companion.leader:
        now.notify("hint", "The character is a companion and follows nobody. Name a resident with --follow.")
    if role.proposable and not now.profile.has_llm:
        now.notify("hint", "The character has actions for a model to propose, and there is no model.")
