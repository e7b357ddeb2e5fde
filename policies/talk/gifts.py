"""Gifts go by what it can spare and by how the other looks. Nothing that is said enters into it."""

from policies.clock import HOUR, MINUTE
from policies.needs import NOURISHMENT, Need
from policies.situation import Situation
from policies.supplies import spare_item
from policies.talk.agreements import settle
from policies.talk.limits import will_answer
from policies.talk.memory import Acquaintance, Promise, TalkMemory
from policies.talk.speaking import tell
from policies.talk.text import count, plain_name
from relay_client import Event, Item
from relay_client.payloads import GiftReceived, TradeReceived, read_payload

GIFTS_A_DAY = 12
GIFTS_A_DAY_EACH = 4
_GIVE_AGAIN_AFTER = 20 * MINUTE
_PROMISE_HOLDS = 5 * MINUTE
_THANK_AGAIN_AFTER = 2 * MINUTE


def item_name(now: Situation, item_type: str) -> str:
    good = now.memory.market.goods.get(item_type)
    return plain_name(good.name if good else item_type.replace("_", " ")).lower()


def counted(now: Situation, item_type: str, number: int) -> str:
    name = item_name(now, item_type)
    if name.endswith(("berries", "spring water", "bread")):
        return f"{count(number, 'portion')} of {name}"
    return f"{number} QUID" if item_type == "quid" else count(number, name)


def looks_needy(now: Situation, person: Acquaintance) -> bool:
    other = now.person(person.id)
    return other is not None and other.condition in ("struggling", "critical")


def over_budget(now: Situation, person_id: str) -> str | None:
    """Why it gives nothing more to them today. Every path that gives to a stranger asks this first."""
    if person_id in now.memory.team.mates:
        return None
    takers = [to for at, to in TalkMemory.of(now).gifts if now.time - at < 24 * HOUR]
    if takers.count(person_id) >= GIFTS_A_DAY_EACH:
        return "I've given you all I can for today"
    return "I've given away all I can for today" if len(takers) >= GIFTS_A_DAY else None


def may_give(now: Situation, person_id: str) -> bool:
    """Whether the day's budget allows another gift to that resident. Gifts within a fleet are not counted."""
    return over_budget(now, person_id) is None


def promise(now: Situation, person: Acquaintance, needs: tuple[Need, ...] = NOURISHMENT) -> Item | str:
    """The item that `keep_promise` will now hand over, or its reason for giving nothing."""
    talk, other = TalkMemory.of(now), now.person(person.id)
    item = next((item for need in needs if (item := spare_item(now, need))), None)
    if item is None:
        return "I have none to spare"
    if now.restraint:
        return "I can't hand anything over while I'm under arrest"
    if other is None:
        return "I can't see you from here"
    if talk.promise and talk.promise.until > now.time:
        return "I have one gift to hand over already"
    if spent := over_budget(now, person.id):
        return spent
    if now.time - person.gave_at < _GIVE_AGAIN_AFTER:
        return "I've only just given you something"
    if not looks_needy(now, person) and person.gave_me <= person.i_gave:
        return "I keep what I can spare for those who look in a bad way"
    talk.promise = Promise(person.id, item.id, now.time + _PROMISE_HOLDS)
    person.last_gift_to = item_name(now, item.type)
    return item


def note_given(now: Situation, to: str, item_id: str) -> None:
    talk = TalkMemory.of(now)
    if talk.promise and talk.promise.to == to:
        talk.promise = None
    other = now.person(to)
    person = talk.person(to, plain_name(other.name) if other else "")
    # The result and the plan may both report one gift.
    if now.time - person.gave_at > 5 or item_id != talk.last_given:
        talk.last_given = item_id
        person.i_gave, person.gave_at = person.i_gave + 1, now.time
        if to not in now.memory.team.mates:
            talk.gifts = [*talk.gifts[1 - GIFTS_A_DAY :], (now.time, to)]
        if item := next((item for item in now.me.inventory if item.id == item_id), None):
            person.last_gift_to = item_name(now, item.type)


def note_received(now: Situation, event: Event) -> None:
    gift = read_payload(TradeReceived, event.data) or read_payload(GiftReceived, event.data)
    if gift is None:
        return
    person = TalkMemory.of(now).person(gift.from_id, plain_name(gift.from_name))
    sides = ("quid", gift.amount) if isinstance(gift, TradeReceived) else (gift.item_type, gift.quantity)
    if settle(now, person, *sides):
        TalkMemory.of(now).stay_until = now.time
        return
    person.gave_me += 1
    what = item_name(now, gift.item_type or gift.item_name) if isinstance(gift, GiftReceived) else "money"
    person.last_gift_from = what or "gift"
    is_due = now.since("thanked") > _THANK_AGAIN_AFTER and will_answer(now, person)
    if is_due and person.id not in now.memory.team.mates:
        now.mark("thanked")
        tell(now, person.id, f"Thank you for the {person.last_gift_from}. I won't forget it.")
