"""Beside the stock relay no `welcome` comes, and the server's frames do not name the resident."""

import pytest

from policies import survivor
from policies.mind import Mind
from relay_client import parse_state
from tests.live.fakes import frame


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ({"from": "me", "from_name": "Ada", "to": "bo", "to_name": "Bo"}, "Ada"),
        ({"from": "bo", "from_name": "Bo", "to": "me", "to_name": "Ada"}, "Ada"),
        ({"from": "bo", "from_name": "Bo", "to": "cy", "to_name": "Cy"}, ""),
    ],
)
def test_it_learns_its_name_from_a_line_of_its_own_or_one_for_it(line, name):
    mind = Mind(survivor)
    for at, audible in enumerate([[], [{**line, "text": "Hello."}], []]):
        mind.step(parse_state(frame(at, {"audible": audible})), at / 4)
    assert mind.now.memory.name == name
