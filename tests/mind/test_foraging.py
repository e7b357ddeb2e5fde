import pytest

from bot.bench import play
from policies import survivor
from policies.knowledge.atlas import Atlas, Node
from tests.mind.scenes import Scene, node, only
from tests.mind.test_teamwork import pass_notes


class Spring:
    """Visited as `forage` does: a little before it is due, and watched until it is full or overdue."""

    def __init__(self):
        self.atlas, self.node, self.time = Atlas(), Node("spring", "fresh_spring", 0, 0), 0
        self.atlas.nodes["spring"] = self.node
        self.atlas.see_uses(self.node, 2, self.time)

    def cycle(self, minutes):
        """Empty it and come back. Returns the refill time that is then believed."""
        self.atlas.see_uses(self.node, 0, self.time)
        full_at = self.time + minutes * 60
        while not self.node.uses:
            self.time = max(self.time + 5, self.node.refills_at - 20)
            self.atlas.see_uses(self.node, 2 * (self.time >= full_at), self.time)
        return self.atlas.refill_time(self.node) / 60


@pytest.mark.parametrize("minutes", [4, 20, 45, 58, 60, 63, 100, 300])
def test_it_learns_a_refill_time(minutes):
    spring = Spring()
    beliefs = [spring.cycle(minutes) for _ in range(18)]
    assert beliefs[-3:] == pytest.approx([minutes] * 3, abs=0.5)
    assert minutes != 60 or set(beliefs) == {60}


@pytest.mark.parametrize("odd_one", [2, 16 * 60], ids=["restart", "drought"])
def test_one_odd_refill_is_soon_unlearnt(odd_one):
    spring = Spring()
    assert 30 <= spring.cycle(odd_one) <= 120
    beliefs = [spring.cycle(60) for _ in range(10)]
    assert beliefs[1] == pytest.approx(60, abs=10) and beliefs[-1] == pytest.approx(60, abs=0.5)


def test_a_node_found_empty_long_after_its_time_teaches_nothing_since_anybody_may_have_been_there():
    spring = Spring()
    for uses, time in [(0, 1), (0, 4000), (2, 7700)]:
        spring.atlas.see_uses(spring.node, uses, time)
    assert spring.atlas.refill_time(spring.node) == 3600


def test_what_one_member_learns_of_refills_the_others_know():
    picker, finder, other = (Scene(only("eat"), teammates=2) for _ in range(3))
    picker.show(visible=[node(uses=1)])
    picker.show(after=2, visible=[node(uses=0)])
    pass_notes(picker, finder)
    finder.show(after=40 * 60, visible=[node()])
    pass_notes(finder, other)
    assert other.mind.now.atlas.refill_seconds["fresh_spring"] == 30 * 60


def test_after_three_bare_nodes_it_tries_one_at_a_time_but_takes_what_it_sees():
    scene = Scene(only("forage"))
    scene.show(pack={"water": 9, "bread": 9}, visible=[node(f"n{n}", x=1100 + 50 * n) for n in range(6)])
    scene.time += 3600

    def goal(after, *visible):
        scene.show(after=after, thirst=60, visible=visible, status="walking")
        return scene.decision.doing and scene.decision.doing.target

    assert [goal(3, node(f"n{n}", x=1100 + 50 * n, uses=0)) for n in range(3)] == ["n1", "n2", None]
    assert [goal(4 * 60), goal(2 * 60)] == [None, "n3"]
    assert goal(3, node("n3", x=1250, uses=0)) is None
    assert goal(3, node("n5", x=1350)) == "n5"


@pytest.mark.slow
def test_a_newcomer_whose_neighbours_have_stripped_the_wild_does_not_lap_it():
    assert play(survivor, "reskinned", seed=2, hours=1).figures()["changes_of_mind_per_hour"] <= 10
