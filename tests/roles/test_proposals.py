import json

import pytest

from policies import Signal
from policies.talk.model.proposals import BadProposal, Proposable, checked_parameters
from policies.talk.model.replies import read_reply
from tests.roles.town import Actor, Puppet, Town, character

SCHEMA = {
    "type": "object",
    "properties": {"tune": {"type": "string"}, "verses": {"type": "integer", "maximum": 3, "default": 1}},
    "required": ["tune"],
}


def sing(strict=True):
    return (Proposable(name="sing", description="Sing.", parameters=SCHEMA, strict=strict),)


def proposing(action, **parameters):
    return json.dumps({"action": action, "parameters": parameters})


def read_proposal(text, actions):
    reply = read_reply(text, "Odile")
    return (reply.action, checked_parameters(actions[0], reply.parameters)) if reply.action else None


def test_a_proposal_is_found_in_chatter_and_gets_its_defaults():
    reply = f"Sure!\n```json\n{proposing('sing', tune='air')}\n```"
    assert read_proposal(reply, sing()) == ("sing", {"tune": "air", "verses": 1})
    assert read_proposal('{"action": null}', sing()) is None
    assert read_proposal(proposing("sing", tune="a", x=1), sing(False)) == (
        "sing",
        {"tune": "a", "verses": 1},
    )


@pytest.mark.parametrize(
    "reply",
    [
        '{"action": "sing", "parameters": {"tu',
        '{"action": "sing", "parameters": {"tune": "a", "verses": NaN}}',
        '{"action": ["sing"], "parameters": 3}',
        proposing("sing"),
        proposing("sing", tune="air", verses=9),
        proposing("sing", tune="air", loud=True),
    ],
)
def test_what_does_not_fit_the_schema_is_refused(reply):
    with pytest.raises(BadProposal):
        read_proposal(reply, sing())


class Consulting:
    def __init__(self, **role):
        self.town = Town()
        self.asker = Puppet(self.town, "Asa")
        profile = character("actions")
        update = {"has_llm": True, "role": profile.role.model_copy(update=role)}
        self.odile = Actor(self.town, "Odile", profile.model_copy(update=update))
        self.asker.say("Could you help me?", self.odile, then_wait=1)

    @property
    def requests(self):
        return [signal.data for signal in self.odile.signals if signal.topic == "llm.request"]

    def model_says(self, text):
        reply = Signal("llm.reply", {"id": self.requests[-1]["id"], "text": text})
        self.odile.mind.step(reply, self.town.city.clock.now)
        self.odile.resident.request_frame()
        self.town.run(1)


def test_a_strict_action_is_asked_for_once_more_and_no_more():
    scene = Consulting()
    scene.model_says(proposing("go_to", place="moon"))
    assert "'moon' is not one of" in scene.requests[1]["messages"][-1]["content"]
    scene.model_says(proposing("depart"))
    assert len(scene.requests) == 2 and "'depart' is not one of" in scene.odile.notices("llm")[0]


def test_a_lenient_action_is_not_asked_for_again():
    scene = Consulting(proposable=sing(strict=False))
    scene.model_says(proposing("sing"))
    assert len(scene.requests) == 1


def test_one_call_gives_the_words_and_the_action():
    scene = Consulting()
    scene.model_says(json.dumps({"action": "go_to", "parameters": {"place": "shop"}, "say": "Follow me!"}))
    assert len(scene.requests) == 1 and "go_to" in scene.requests[0]["messages"][1]["content"]
    assert scene.odile.notices("proposal") == ["The model proposes go_to."] and not scene.odile.notices("llm")


def test_a_valid_proposal_only_competes_in_the_ranking():
    scene = Consulting()
    scene.odile.feel(bladder=75)
    scene.model_says(proposing("go_to", place="shop"))
    order = []
    for _ in range(240):
        scene.town.run(1)
        order.append(scene.odile.doing)
    assert order.index("toilet") < order.index("task_go")


@pytest.mark.parametrize(("thirst", "bottles", "given"), [(10, 6, 1), (100, 6, 0), (10, 1, 0)])
def test_a_proposed_gift_keeps_its_limits(thirst, bottles, given):
    scene = Consulting()
    scene.asker.feel(thirst=thirst)
    scene.odile.feel(thirst=80)
    scene.town.city.add_item(scene.odile.resident, "water", bottles)
    scene.model_says(proposing("give_item", item="water"))
    scene.town.run(60)
    assert scene.asker.resident.count("water") == given
