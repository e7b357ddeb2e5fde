"""Trades, with each clause's label given, so that the classifier's doubts play no part."""

from dataclasses import replace

import pytest

from policies.talk.answers import answer
from policies.talk.reader import Goods, Reading, clauses, read
from policies.talk.turn import Turn
from tests.talk.street import Street

PACK = [{"id": "w", "type": "water", "quantity": 6}, {"id": "b", "type": "wild_berries", "quantity": 8}]
TRADE = "proposal.hearer.trade"
BUY, SELL, COUNTER, OPEN = (f"{TRADE}.{detail}" for detail in ("buy", "sell", "counter", "open"))


@pytest.fixture
def street():
    street = Street(me={"inventory": PACK, "wallet": 30})
    street.frame()
    return street


@pytest.fixture
def say(street, monkeypatch):
    """The answer to a line's last clause. Those before it are lead-ins."""
    blank = replace(read("Well.").clauses[0], confidence=0.9, is_padding=False)

    def say(text, label=TRADE):
        def labelled(parts, earlier):
            return [*[blank.read_as("news.speaker.other")] * (len(parts) - 1), blank.read_as(label)]

        monkeypatch.setattr(clauses, "_labelled", labelled)
        reading = read(text)
        return answer(Turn(street.mind.now, street.talk.person("bo"), reading.clauses[-1], reading))

    return say


@pytest.mark.parametrize(
    ("line", "label", "takes", "gives"),
    [
        ("I'll give you 2 QUID for a bottle of water.", BUY, ("quid", 2), ("water", 1)),
        ("I'll give you 3 QUID for one water.", SELL, ("quid", 3), ("water", 1)),
        ("I'll give you a fiver for two waters.", BUY, ("quid", 5), ("water", 2)),
        ("Would you be willing to trade a water for my bread?", TRADE, ("bread", 1), ("water", 1)),
        ("I'm selling spring water, one QUID a bottle.", SELL, ("spring_water", 1), ("quid", 1)),
        ("I'm sick of snacks. Two berries for one water?", TRADE, ("wild_berries", 2), ("water", 1)),
    ],
)
def test_fair_terms_that_are_plainly_named_are_agreed(street, say, line, label, takes, gives):
    assert say(line, label).startswith("Yes")
    deal = street.talk.deal
    assert ((deal.takes, deal.takes_count), (deal.gives, deal.gives_count)) == (takes, gives)


@pytest.mark.parametrize(
    ("line", "label", "holds"),
    [
        ("I've got a map. I'd swap it for a meal, or sell it for 6 QUID.", SELL, "no use for your"),
        ("I'll swap you my coffee for your water.", TRADE, "I only deal in"),
        ("I'll swap you two berries for one berry.", TRADE, "like for like"),
        ("How much for one of your waters?", BUY, "1 water bottle for 2 QUID"),
        ("I'll give you 1 QUID for a water.", BUY, "1 water bottle for 2 QUID"),
        ("Would you sell me a loaf?", BUY, "water bottle at 2 QUID"),
        ("What would you give me for a full meal?", OPEN, "berries for 1 full meal"),
    ],
)
def test_otherwise_it_says_what_would_suit_and_is_not_bound(street, say, line, label, holds):
    assert holds in say(line, label) and street.talk.deal is None


def test_praise_for_an_unknown_ware_makes_no_deal(street, say):
    assert say("Would you trade a water for a poem?").startswith("No")
    assert say("It's quite a good poem.").startswith("No") and street.talk.deal is None


def test_haggling_keeps_the_terms_and_a_yes_binds_them(street, say):
    say("I'll give you one berry for two waters.")
    assert "2 water bottles for 5 portions of wild berries" in say("Five.", COUNTER)
    person = street.talk.person("bo")
    clause = replace(person.current.unconfirmed, confidence=1.0)
    assert clause.goods == (Goods("water", 2, "hearer"), Goods("wild_berries", 5, "speaker"))
    assert answer(Turn(street.mind.now, person, clause, Reading("Yes.", (clause,)))).startswith("Yes")


@pytest.mark.parametrize(
    "line",
    [
        "That's daylight robbery! Four QUID for one berry?",
        "I wouldn't swap my bread for your water.",
        "Is three berries for a water a fair trade?",
        "I'll swap an empty bottle for a berry.",
        "Would you sell me a water for 2 QUID less than the shop?",
    ],
)
def test_terms_that_are_not_meant_as_they_stand_bind_nobody(street, say, line):
    assert not say(line).startswith("Yes") and street.talk.deal is None


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Pearl here.", "Pearl"),
        ("Hi. Vesper.", "Vesper"),
        ("Zinnia, gardener at heart.", "Zinnia"),
        ("I am Unit Seven.", "Unit Seven"),
        ("Call me Ro. Only the police call me Rowan.", "Ro"),
        ("Hi, Vesper.", ""),
        ("It's Tilda. She died last night.", ""),
        ("This is Mira, my friend.", ""),
    ],
)
def test_it_knows_whom_it_is_dealing_with(line, name):
    assert read(line).own_name == name
