import pytest
from hypothesis import given
from hypothesis import strategies as st

from policies.needs import BLADDER, EMERGENCY, INTERRUPT, NEEDS
from tests.mind.scenes import STOCKED, Scene, building, person

levels = st.floats(-5, 105)


@pytest.mark.parametrize("need", NEEDS, ids=lambda need: need.name)
@given(a=levels, b=levels)
def test_urgency_only_rises_toward_the_bad_end(need, a, b):
    low, high = sorted((a, b))
    better, worse = (low, high) if need.name == "bladder" else (high, low)
    assert 0 <= need.urgency(better) <= need.urgency(worse) <= 1


def test_a_full_bladder_is_the_bad_end():
    assert (BLADDER.urgency(0), BLADDER.urgency(100)) == (0, 1)


@pytest.mark.parametrize("need", NEEDS, ids=lambda need: need.name)
def test_only_an_emergency_outranks_a_reply(need):
    assert (
        need.pressure(need.act_when) < INTERRUPT < EMERGENCY == pytest.approx(need.pressure(need.emergency))
    )


@pytest.mark.parametrize(
    ("need", "behaviour"),
    [
        ("thirst", "drink"),
        ("hunger", "eat"),
        ("energy", "sleep"),
        ("bladder", "toilet"),
        ("social", "seek_company"),
    ],
)
@given(a=st.floats(0, 100), b=st.floats(0, 100))
def test_a_behaviours_score_follows_its_need(need, behaviour, a, b):
    def score(level):
        scene = Scene()
        scene.show(pack=STOCKED, visible=[building("toilet"), person()], **{need: level})
        return next(choice.score for choice in scene.decision.ranking if choice.behaviour == behaviour)

    low, high = sorted((a, b))
    better, worse = (low, high) if need == "bladder" else (high, low)
    assert score(better) <= score(worse)
