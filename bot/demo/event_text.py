"""Words for what a resident has just done, or has had happen to it."""

from typing import NamedTuple

from policies.view import MindView
from relay_client import Action, ActionResult, Event, Me, actions
from relay_client.payloads import Effects, read_payload


class Deed(NamedTuple):
    text: str
    aside: str = ""


_PLAIN: dict[type[Action], str] = {
    actions.Wake: "Wakes up",
    actions.CollectUbi: "Collects the basic income",
    actions.QuitJob: "Gives up the job",
    actions.CollectBody: "Picks up a body",
    actions.ProcessBody: "Hands the body in",
    actions.Arrest: "Makes an arrest",
    actions.BookSuspect: "Books the suspect",
    actions.VotePetition: "Votes on a petition",
}
_EVENTS = {
    "collapse": "Collapses from exhaustion",
    "law_violation": "Is wanted for loitering",
    "arrested": "Is arrested",
    "imprisoned": "Goes to prison",
    "prison_release": "Is let out of prison",
    "gift_received": "Is given a present",
    "trade_received": "Is given some money",
    "death": "Dies",
}


def spoken(identifier: object) -> str:
    return str(identifier).replace("_", " ").replace("-", " ")


def of_event(event: Event) -> Deed | None:
    return Deed(_EVENTS[event.event]) if event.event in _EVENTS else None


def of_action(action: Action, result: ActionResult, before: Me, mind: MindView) -> Deed | None:
    """`before` is the resident as it was when it gave the order."""
    match action:
        case actions.Consume():
            return _meal(_kind_of(action.item_id, before), result, before)
        case actions.Buy():
            return Deed(f"Buys {action.quantity} {spoken(action.item_type)}", _wallet(before, result))
        case actions.Forage() if node := mind.atlas.nodes.get(action.node_id):
            return Deed(f"Forages at a {spoken(node.kind)}")
        case actions.UseToilet():
            return Deed("Uses the toilet", f"bladder {before.bladder:.0f} → 0")
        case actions.Sleep():
            return Deed("Falls asleep", f"energy {before.energy:.0f}")
        case actions.ApplyJob():
            return Deed(f"Gets a job as {spoken(action.job_id)}")
        case actions.WritePetition():
            return Deed("Files a petition", action.description)
        case actions.Give():
            return Deed(f"Gives away some {spoken(_kind_of(action.item_id, before))}")
        case actions.Trade():
            return Deed(f"Gives away {action.offer_quid} QUID")
    return Deed(_PLAIN[type(action)]) if type(action) in _PLAIN else None


def _kind_of(item_id: str, me: Me) -> str:
    return next((item.type for item in me.inventory if item.id == item_id), "something")


def _wallet(before: Me, result: ActionResult) -> str:
    left = result.data.get("wallet")
    return f"wallet {before.wallet:.0f} → {left}" if left is not None else ""


def _meal(kind: str, result: ActionResult, before: Me) -> Deed:
    effects = read_payload(Effects, result.data.get("effects")) or Effects()
    if effects.thirst_change > effects.hunger_change:
        verb, need, level, gain = "Drinks", "thirst", before.thirst, effects.thirst_change
    else:
        verb, need, level, gain = "Eats", "hunger", before.hunger, effects.hunger_change
    return Deed(f"{verb} {spoken(kind)}", f"{need} {level:.0f} → {min(100, level + gain):.0f}")
