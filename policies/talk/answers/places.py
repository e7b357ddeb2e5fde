"""Where things are. Each answer leaves its places in the thread, for "how far is that?"."""

from policies.clock import LONG_AGO
from policies.knowledge.atlas import Node, Place
from policies.talk import facts, table
from policies.talk.memory import Referent, TalkMemory
from policies.talk.slots import say_general
from policies.talk.text import count, duration, listing
from policies.talk.turn import Answerer, Turn

_WILD = "spring, bush, bushes, berry, berries, forage, free, wild"
_SOURCES = {"water": "fresh_spring", "spring_water": "fresh_spring", "food": "berry_bush"}
_SOURCES |= {"hunger": "berry_bush", "thirst": "fresh_spring", "bladder": "toilet"}
_SOURCES |= {"wild_berries": "berry_bush", "city_map_basic": "info"}


def locate(turn: Turn, referent: Referent) -> Place | Node | None:
    atlas = turn.now.atlas
    nearest = facts.nodes_of(turn.now, referent.kind)
    return atlas.nodes.get(referent.id) or atlas.building(referent.kind) or next(iter(nearest), None)


def meant(turn: Turn) -> Referent | None:
    """The place that the line names, or else the one that the talk was about."""
    known = turn.thread.places
    if turn.has("first one, former") and known:
        return known[0]
    if turn.has("second one, latter") and len(known) > 1:
        return known[1]
    if kinds := turn.places:
        return next((each for each in known if each.kind == kinds[0]), Referent(kinds[0]))
    return known[min(turn.thread.focus, len(known) - 1)] if known else None


def _remember(turn: Turn, referents: list[Referent]) -> None:
    thread = turn.thread
    thread.places, thread.focus = referents, 0
    thread.why = "It's the nearest that I know of." if referents[0].kind in facts.NODES else ""
    thread.duration = walk_to(turn, referents[0])


def way_to(turn: Turn, kind: str) -> str:
    _remember(turn, [Referent(kind)])
    return facts.directions(turn.now, kind)


def source_of(turn: Turn, kind: str) -> str:
    _remember(turn, [Referent(kind), Referent("shop")])
    return facts.source_of(turn.now, kind)


def describe(turn: Turn, referent: Referent) -> str:
    place = locate(turn, referent)
    if isinstance(place, Node):
        return f"That {facts.noun(place.kind)} is {facts.bearing(turn.now, place)}."
    return facts.directions(turn.now, referent.kind)


def walk_to(turn: Turn, referent: Referent) -> str:
    place, now = locate(turn, referent), turn.now
    if place is None or place is now.inside:
        return describe(turn, referent)
    seconds = now.walk_seconds(place)
    takes = "under a minute" if seconds < 55 else f"about {duration(seconds)}"
    return f"{describe(turn, referent)[:-1]}, {takes} on foot."


def _where(turn: Turn) -> str | None:
    kinds = turn.places or [_SOURCES.get(goods.kind, "shop") for goods in turn.clause.goods][:1]
    kinds = kinds or [_SOURCES[each.topic] for each in turn.reading.clauses if each.topic in _SOURCES][:1]
    if turn.has("i told, i said, i mentioned, i found") and kinds:
        return as_told(turn, kinds[0])
    if turn.has("other, another, else, second nearest") and turn.thread.places:
        return other_one(turn)
    if not kinds or turn.has("first one, second one, that spring, that bush"):
        referent = meant(turn)
        is_known_sort = (
            turn.has("it, that, there, one, them, they, those, do i, way") or not turn.clause.words
        )
        if referent and is_known_sort:
            return walk_to(turn, referent) if turn.has("far, long") else describe(turn, referent)
        return "Which place do you mean?" if is_known_sort else "I don't know of such a place here."
    if len(kinds) > 1 and turn.has("closer, nearer"):
        _remember(turn, [Referent(kind) for kind in kinds[:2]])
        return which_place(turn)
    if len(kinds) > 1 and turn.has("and, or") and not turn.has("between"):
        _remember(turn, [Referent(kind) for kind in kinds[:2]])
        return " ".join(facts.directions(turn.now, kind) for kind in kinds[:2])
    if kinds[0] in facts.NODES and not turn.has(_WILD):
        return source_of(turn, kinds[0])
    before = [each for each in turn.thread.places[:1] if each.kind != kinds[0] and turn.context]
    way = way_to(turn, kinds[0])
    if before:  # "And the hall?" leaves two to choose between.
        turn.thread.places, turn.thread.focus = [*before, *turn.thread.places], 1
    return turn.thread.duration if turn.has("far, long, minutes") else way


def as_told(turn: Turn, kind: str) -> str:
    tip = TalkMemory.of(turn.now).tips.get(kind)
    if tip is None or tip.source != (turn.person.called or "somebody") or not tip.direction:
        return f"I have no note of where you said the {facts.noun(kind)} was. Tell me again?"
    far = f"about {count(tip.tiles, 'tile')} " if tip.tiles else "to the "
    return f"You said the {facts.noun(kind)} is {far}{tip.direction}. I haven't checked it myself."


def other_one(turn: Turn) -> str | None:
    thread, referent = turn.thread, meant(turn)
    if referent is None:
        return None
    if len(thread.places) > 1 and not turn.places:
        thread.focus = 0 if thread.focus else 1
        return describe(turn, thread.places[thread.focus])
    if referent.kind not in facts.NODES:
        return f"I know of only the one {facts.noun(referent.kind)}."
    given = [locate(turn, each) for each in (*thread.places, referent)]
    node = next((node for node in facts.nodes_of(turn.now, referent.kind) if node not in given), None)
    if node is None:
        return f"I know of no other {facts.noun(referent.kind)}."
    thread.places, thread.focus = [referent, Referent(node.kind, node.id)], 1
    where = f"There's another {facts.noun(node.kind)} {facts.bearing(turn.now, node)}."
    return f"{where} {facts.node_state(turn.now, node)}"


def which_place(turn: Turn) -> str | None:
    found = [(place, each) for each in turn.thread.places if (place := locate(turn, each))]
    if len(found) < 2:
        return None
    place, referent = min(found, key=lambda pair: turn.now.walk_seconds(pair[0]))
    turn.thread.focus = turn.thread.places.index(referent)
    turn.thread.why = "It's the shorter walk from here, and walking costs energy."
    return f"I'd go to the {facts.noun(place.kind)} {facts.bearing(turn.now, place)}. It's the nearer."


def _dry(turn: Turn) -> str | None:
    referent = meant(turn) or Referent("fresh_spring")
    node = locate(turn, referent)
    if not isinstance(node, Node):
        return describe(turn, referent)
    if ways := turn.clause.directions:
        lying = (n for n in facts.nodes_of(turn.now, node.kind) if ways[0] in facts.heading(turn.now.me, n))
        node = next(lying, node)
    _remember(turn, [Referent(node.kind, node.id)])
    where = f"the {facts.noun(node.kind)} {facts.bearing(turn.now, node)}"
    return f"I can speak for {where}. {facts.node_state(turn.now, node)}"


def _purpose(turn: Turn) -> str | None:
    referent = meant(turn)
    if referent is None:
        known = listing([facts.noun(place.kind) for place in turn.now.atlas.places.values()])
        return f"The buildings I know are the {known}." if known else "I haven't found any buildings yet."
    turn.thread.places = [referent]
    return say_general(turn, f"building.{referent.kind}")


def _staff(turn: Turn) -> str:
    referent, now = meant(turn), turn.now
    where = f"at the {facts.noun(referent.kind)}" if referent else "there"
    jobs = (job for job in now.memory.market.jobs if now.me.employment and job.title == now.me.employment.job)
    place = referent and now.atlas.building(referent.kind)
    if place and any(job.building_id == place.id for job in jobs):
        return f"I work {where} myself. I don't know who else does."
    return f"I don't know who works {where}. It runs just the same with nobody on duty."


def been_there(turn: Turn) -> str | None:
    referent = meant(turn) if turn.clause.places or turn.has("there, inside, in it, been in") else None
    place = referent and locate(turn, referent)
    if not isinstance(place, Place) or table.has(turn.clause.text, "work, arrest"):
        return None
    turn.thread.places, called = [Referent(place.kind)], facts.noun(place.kind)
    if place is turn.now.inside:
        return f"Yes, I'm in the {called} right now."
    if place.entered_at == LONG_AGO:
        return f"No, I haven't been inside the {called} yet."
    return f"Yes, I was last inside the {called} {duration(turn.now.time - place.entered_at)} ago."


ANSWERS: dict[str, Answerer] = {
    "question.city.place": _where,
    "question.city.dry": _dry,
    "question.city.purpose": _purpose,
    "question.city.staff": _staff,
}
