"""Everything that plugs into the mind, in the order in which it sees a frame."""

from policies import brief_link, lifeguard, owner_warnings, teamwork
from policies import knowledge_update as knowledge
from policies.engine.feature import Feature
from policies.roles.apply import apply_role, hear_team
from policies.roles.memory import RoleMemory
from policies.society.hearing import take_in
from policies.society.memory import SocietyMemory
from policies.talk.hearing import listen
from policies.talk.memory import TalkMemory
from policies.task_runner.feature import apply_tasks, update_tasks
from policies.tasks.memory import TaskMemory

FEATURES = (
    Feature(adapt=lifeguard.take_over_in_danger),
    Feature(receive=knowledge.receive, update=knowledge.learn),
    Feature(update=owner_warnings.warn_owner),
    Feature(TalkMemory, update=listen),
    Feature(SocietyMemory, update=take_in),
    Feature(TaskMemory, update=update_tasks),
    Feature(RoleMemory, receive=hear_team, adapt=apply_role),
    Feature(adapt=apply_tasks),
    Feature(adapt=brief_link.make_the_most_of_it),
    Feature(receive=teamwork.receive),
)
