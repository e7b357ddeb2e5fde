"""A real mind on a street corner, fed frames by hand."""

from policies import survivor
from policies.mind import Mind
from policies.profile import Profile
from policies.talk.memory import TalkMemory
from relay_client import ActionResult, parse_state

ME = {"id": "me", "preferred_name": "Ada", "x": 1000, "y": 1000, "wallet": 7, "bladder": 5}
ME |= dict.fromkeys(("hunger", "thirst", "energy", "health", "social"), 95)
TALKER = survivor.without(*(survivor.names - {"reply", "converse", "keep_promise", "give_feedback"}))


def resident(name, **fields):
    return {"type": "resident", "id": name.lower(), "name": name, "x": 1040, "y": 1000, **fields}


def building(kind, x, y):
    corner = {"x": x - 64, "y": y - 128, "width": 128, "height": 128}
    return {"type": "building", "id": kind, "building_type": kind, "door_x": x, "door_y": y, **corner}


def spring(name, x, y, uses):
    place = {"id": name, "x": x, "y": y}
    return {"type": "forageable", "resource_type": "fresh_spring", "uses_remaining": uses, **place}


def line(text, speaker="Bo", to="me", **fields):
    return {"from": speaker.lower(), "from_name": speaker, "text": text, "to": to, "distance": 40, **fields}


class Street:
    def __init__(self, policy=TALKER, visible=None, me=None, checkpoint=None, **profile):
        self.mind = Mind(policy, Profile(**profile), checkpoint)
        self.me = ME | (me or {})
        self.visible = [resident("Bo")] if visible is None else visible
        self.time = self.mind.now.time if checkpoint else 0.0
        self.sent, self.signals, self.refusals = [], [], []

    @property
    def talk(self):
        return TalkMemory.of(self.mind.now)

    @property
    def spoken(self):
        return [(at, action) for at, action in self.sent if action.type == "speak"]

    def frame(self, seconds=0.25, **parts):
        """Shows one frame, and answers any action: with the next refusal, or else with success."""
        self.time += seconds
        decision = self.mind.step(parse_state({"self": self.me, "visible": self.visible, **parts}), self.time)
        self.signals += decision.signals
        for order in decision.orders:
            self.sent.append((self.time, order.action))
            outcome = {"status": "error", **self.refusals.pop(0)} if self.refusals else {"status": "ok"}
            self.deliver(ActionResult(request_id=order.request_id, **outcome))
            if order.action.type == "stop":
                self.me["status"] = "idle"
        return [order.action for order in decision.orders]

    def deliver(self, message):
        self.mind.step(message, self.time)

    def wait(self, seconds, step=1.0):
        for _ in range(int(seconds / step)):
            self.frame(step)

    def ask(self, text, speaker="Bo"):
        """What it says to that line in the next 12 seconds, or None."""
        before = len(self.spoken)
        self.frame(audible=[line(text, speaker, message_id=str(self.time))])
        self.wait(12, step=2)
        return self.spoken[before][1].text if len(self.spoken) > before else None
