"""Turns what happens to a resident, and what it sees, into news."""

from policies.knowledge.atlas import Spot
from policies.situation import Situation
from policies.society.memory import SocietyMemory
from policies.society.news import learn, my_name, note_known
from policies.society.relationships import feel
from policies.society.temperament import fragment
from policies.talk import facts
from policies.talk.gifts import item_name
from policies.talk.memory import TalkMemory
from policies.talk.text import cut, plain_name, tidy
from relay_client import Event, Forageable, Resident
from relay_client.actions import WritePetition
from relay_client.payloads import GiftReceived, TradeReceived, read_payload

_LONGEST_PETITION = 25
"""In words."""
_MOST_PETITIONS = 2


def job_title(now: Situation) -> str:
    """With its article, or nothing."""
    title = plain_name(now.me.employment.job).lower()[:26] if now.me.employment else ""
    return title and f"{'an' if title[0] in 'aeiou' else 'a'} {title}"


def notice_events(now: Situation) -> None:
    for event in now.news:
        if isinstance(event, Event) and event.event in ("gift_received", "trade_received"):
            _notice_gift(now, event)
    for action, result in now.results:
        if isinstance(action, WritePetition) and result.ok:
            learn(now, "petition", my_name(now), _gist(action.description))


def _notice_gift(now: Situation, event: Event) -> None:
    gift = read_payload(TradeReceived, event.data) or read_payload(GiftReceived, event.data)
    giver = TalkMemory.of(now).people.get(gift.from_id) if gift else None
    if gift and giver and giver.name and giver.gave_me:
        what = (
            "money" if isinstance(gift, TradeReceived) else item_name(now, gift.item_type or gift.item_name)
        )
        learn(now, "gift", my_name(now), f"{what or 'something'} by {giver.name}")
        feel(now, giver, "gave", what or "something")


def _gist(petition: str) -> str:
    return cut(tidy(petition[:180]), _LONGEST_PETITION)


def look_around(now: Situation) -> None:
    memory, job = SocietyMemory.of(now), job_title(now)
    if job and memory.job is not None and job != memory.job:
        learn(now, "job", my_name(now), job)
    memory.job = job
    if now.restraint == "detained":
        learn(now, "arrest", my_name(now))
    for seen in now.state.visible:
        if type(seen) is Resident and seen.id != now.me.id:
            is_ill = seen.condition == "critical"
            kind = "death" if seen.is_dead else "arrest" if seen.is_arrested else "trouble" if is_ill else ""
            if kind and (name := plain_name(seen.name)):
                learn(now, kind, name)
        elif type(seen) is Forageable and not seen.uses_remaining:
            way = facts.heading(Spot(now.atlas.width / 2, now.atlas.height / 2), seen)
            learn(now, "dry", "", fragment(f"{facts.noun(seen.resource_type)} {way} of town"))
    if now.inside and now.inside.kind == "shop":
        for kind, good in now.market.goods.items():
            if good.stock == 0 and now.time - good.stock_at < 60 and good.price:
                learn(now, "sold_out", "", item_name(now, kind))
    if now.since("read petitions") < 60:
        _notice_petitions(now)


def _notice_petitions(now: Situation) -> None:
    theirs = [
        each for each in now.civic.petitions if each.status == "open" and each.author_id in now.sightings
    ]
    for each in theirs[:_MOST_PETITIONS]:
        if (name := plain_name(now.sightings[each.author_id].name)) and (gist := _gist(each.description)):
            note_known(now, learn(now, "petition", name, gist), [each.author_id])
