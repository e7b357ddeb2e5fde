"""The Otra protocol as frozen models. `relay_client.actions` holds the actions."""

from relay_client.actions import Action, parse_action
from relay_client.decoding import BadMessage
from relay_client.messages import ActionResult, Event, Message, parse_message
from relay_client.state import Building, Forageable, Item, Me, Resident, Speech, State, parse_state

__all__ = [
    "Action",
    "ActionResult",
    "BadMessage",
    "Building",
    "Event",
    "Forageable",
    "Item",
    "Me",
    "Message",
    "Resident",
    "Speech",
    "State",
    "parse_action",
    "parse_message",
    "parse_state",
]
