import pytest

from policies.talk import agreements
from policies.talk.answers import answer
from policies.talk.reader import Clause, Reading
from policies.talk.turn import Turn
from tests.talk.street import Street, building, resident
from tests.talk.test_answers import TOWN, tasks

MEET = "proposal.hearer.meet"


@pytest.fixture
def street():
    street = Street(visible=[*TOWN, resident("Cy"), building("bank", 1400, 1000)])
    street.frame()
    return street


def reply(street, text, label, confidence=0.6, speaker="bo", **named):
    """Its answer to a clause that was read so."""
    clause = Clause(text, "news", "city", "", confidence=confidence, **named).read_as(label)
    return answer(Turn(street.mind.now, street.talk.person(speaker), clause, Reading(text, (clause,))))


@pytest.mark.parametrize(
    ("text", "label", "places", "is_agreed"),
    [
        ("Wait here, and don't go anywhere.", "request.hearer.wait", (), True),
        ("Take me to the hall.", "request.hearer.lead", ("hall",), True),
        ("Follow me.", "proposal.hearer.follow", (), True),
        ("You don't have to wait.", "request.hearer.wait", (), False),
        ("How about it?", "proposal.hearer.follow", (), False),
    ],
)
def test_a_plain_request_needs_no_confirming(street, text, label, places, is_agreed):
    said = reply(street, text, label, places=places)
    assert said.startswith("Yes") == bool(tasks(street)) == is_agreed


def test_a_meeting_can_be_moved_and_called_off_but_only_by_whoever_made_it(street):
    assert "hall in an hour" in reply(
        street, "Meet at the hall in an hour.", MEET, places=("hall",), minutes=60
    )
    assert "bank in an hour" in reply(street, "Make it the bank.", MEET, places=("bank",))
    assert "bank in 20 minutes" in reply(street, "Make it 20 minutes.", MEET, minutes=20)
    assert "bank in 30 minutes" in reply(street, "Ten minutes later?", MEET, minutes=10)
    assert "somebody else" in reply(street, "Make it the hall.", MEET, speaker="cy", places=("hall",))
    assert "bank" not in reply(street, "Where do we meet?", "question.speaker.told.agreed", speaker="cy")
    assert not agreements.call_off(street.mind.now, street.talk.person("cy"))
    assert agreements.call_off(street.mind.now, street.talk.person("bo")) and not street.talk.meeting


@pytest.mark.parametrize("label", [MEET, f"{MEET}.standing", f"{MEET}.sometime"])
@pytest.mark.parametrize(("when", "minutes"), [("every hour", 60), ("sometime", None)])
def test_a_standing_or_vague_date_books_nothing(street, label, when, minutes):
    reply(street, f"Let's meet at the hall {when}.", label, 0.9, places=("hall",), minutes=minutes)
    assert not street.talk.meeting and not street.talk.person("bo").current.unconfirmed


def test_no_longer_being_thirsty_is_no_plea(street):
    assert "spring" not in reply(
        street, "I'm not thirsty any more.", "news.speaker.thirst", needs=("thirst",)
    )
    assert "spring" in reply(street, "I'm not hungry but thirsty.", "news.speaker.thirst", needs=("thirst",))


def test_it_quotes_only_the_clause_asked_about(street):
    for text in ("The shop was busy today. My sister plays the violin.", "I slept badly."):
        street.talk.person("bo").note_statement("news.speaker.other", text)
    said = reply(street, "What did I tell you about my sister?", "question.speaker.told")
    assert said == 'You told me: "My sister plays the violin."'
    assert "slept badly" in reply(street, "How was my night?", "question.speaker.told")


def test_a_meeting_keeps_to_their_clock(street):
    street.frame(5, world_time=32400)
    assert "What time?" in reply(street, "Say four each, and meet at the hall.", MEET, places=("hall",))
    assert "hall at 18:00" in reply(street, "Around six.", MEET, hour=6)
    assert "hall at 19:00" in reply(street, "An hour later than I said.", MEET, minutes=60)
    assert "bank at 19:00" in reply(street, "Move from the hall to the bank.", MEET, places=("hall", "bank"))


def test_a_suggested_meeting_is_booked_only_after_a_yes(street):
    said = reply(street, "Forage later, in 30 minutes?", "proposal.hearer.go_together", 0.9, minutes=30)
    assert said.endswith("Shall I?") and not street.talk.meeting
    offer = street.talk.person("bo").current.unconfirmed
    assert "Yes" in reply(street, "", offer.label, 1.0, places=offer.places, minutes=offer.minutes)
    assert street.talk.meeting and not tasks(street)
