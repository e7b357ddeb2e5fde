import pytest

from tests.talk.measure import measure


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["no-jobs", "bridge", "reskinned"])
def test_a_day_of_talk_is_answered_true_and_never_refused_or_repeated(scenario):
    tally = measure(scenario, seed=2, hours=24)
    assert tally["sent"] > 20 and tally["true claims"] > 0
    assert tally["answered"] >= 0.9 * tally["due"]
    assert (tally["false claims"], tally["refused"], tally["repeats"]) == (0, 0, 0)
