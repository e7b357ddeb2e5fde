"""Frames for a contented resident at (1000, 1000), and a mind to show them to."""

from policies import survivor
from policies.mind import Mind
from policies.profile import Profile
from relay_client import ActionResult, parse_state

STOCKED = {"water": 4, "bread": 3}


def frame(pack=None, visible=(), interactions=(), notifications=(), **me):
    inventory = [
        {"id": f"id-{kind}", "type": kind, "quantity": count} for kind, count in (pack or {}).items()
    ]
    content = {"hunger": 95, "thirst": 95, "energy": 90, "bladder": 5, "health": 100, "social": 100}
    return {
        "self": {"id": "me", "x": 1000, "y": 1000, "wallet": 0, "inventory": inventory, **content, **me},
        "visible": list(visible),
        "interactions": list(interactions),
        "notifications": list(notifications),
    }


def building(kind, x=1100, y=900):
    size = {"width": 160, "height": 128, "door_x": x + 80, "door_y": y + 112}
    return {"id": f"our-{kind}", "type": "building", "building_type": kind, "x": x, "y": y, **size}


def node(node_id="spring", kind="fresh_spring", uses=2, x=1010, y=1000):
    return {
        "id": node_id,
        "type": "forageable",
        "resource_type": kind,
        "uses_remaining": uses,
        "x": x,
        "y": y,
    }


def person(person_id="bo", name="Bo", x=1030, y=1000, **more):
    return {"id": person_id, "type": "resident", "name": name, "x": x, "y": y, **more}


def only(*names, policy=survivor):
    return policy.without(*(policy.names - set(names)))


class Scene:
    def __init__(self, policy=survivor, **profile):
        self.mind = Mind(policy, Profile(**profile))
        self.time = 1000.0
        self.signals = []
        self.last_order = None

    def show(self, after=0.25, **parts):
        """The actions it sends, as text."""
        self.time += after
        self.decision = self.mind.step(parse_state(frame(**parts)), self.time)
        self.signals += self.decision.signals
        self.last_order = self.decision.orders[-1] if self.decision.orders else self.last_order
        return [str(action) for action in self.decision.actions]

    def watch(self, seconds, **parts):
        return [action for _ in range(int(seconds * 4)) for action in self.show(**parts)]

    def tell(self, message):
        self.mind.step(message, self.time)

    def answer(self, status="ok", reason=None, **data):
        self.tell(
            ActionResult(request_id=self.last_order.request_id, status=status, reason=reason, data=data)
        )

    def notices(self):
        return [signal.data["kind"] for signal in self.signals if signal.topic == "notice"]
