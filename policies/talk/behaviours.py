from policies.policy import Behaviour
from policies.situation import Situation
from policies.steps import Plan
from relay_client import Resident
from relay_client.actions import Speak

TALK: tuple[Behaviour, ...] = ()


def small_talk(now: Situation, person: Resident) -> Plan:
    now.memory.talk.last_line_at = now.time
    yield Speak(text=f"I have sent {now.memory.orders_sent} orders so far.")
