import pytest

from policies.society import phrases
from policies.society.responses import response_to
from policies.talk.voice import without_contractions

SLOTS = {
    "name": "Ada",
    "me": "Bo",
    "who": "Dr Ray",
    "place": "train station",
    "clock": "18:05",
    "job": "a bank teller",
    "item": "wild berries",
    "money": "7 QUID",
    "lack": "water and food",
    "age": "12 minutes ago",
    "wait": "2 hours",
    "goal": "open a shop",
    "interest": "old maps",
    "what": "bread by Cy",
    "quote": 'Run! "Now"? Yes. Will you come?',
    "excuse": "not with that host",
    "reason": "they gave me bread",
    "most": "200",
}
STEERING = ("bye", "purpose", "hello", "hello_new", "hello_friend", "hello_cool")


@pytest.mark.slow
@pytest.mark.parametrize("style", [str, without_contractions])
def test_every_wording_is_read_back_as_what_it_meant(style):
    for key, wording in phrases.every_wording():
        moves = phrases.recognise(style(wording).format_map(SLOTS), "Ada")
        assert all(move.key for move in moves), wording
        acted_on = [move for move in moves if response_to(move) or move.key in STEERING]
        if response_to(phrases.Move(key, {}, "")) or key in STEERING:
            assert [move.key for move in acted_on] == [key], wording
            assert acted_on[0].slots == {slot: SLOTS[slot] for slot in acted_on[0].slots}, wording
        else:
            assert not acted_on, wording


def test_no_voice_has_a_key_that_the_plain_one_lacks_or_a_slot_that_it_would_not_fill():
    def slots(wordings):
        return {slot for slot in SLOTS for wording in wordings if f"{{{slot}}}" in wording} - {"name"}

    plain = phrases.voices()["plain"]
    for voice in phrases.voices().values():
        assert all(slots(wordings) == slots(plain[key]) for key, wordings in voice.items())
