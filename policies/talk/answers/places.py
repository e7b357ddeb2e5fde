"""Where things are. Each answer leaves its places in the thread, for "how far is that?"."""

import re
from math import hypot
from statistics import median

from policies.clock import LONG_AGO
from policies.knowledge.atlas import Node, Place, Spot
from policies.talk import facts
from policies.talk.memory import Referent, TalkMemory
from policies.talk.saying import say
from policies.talk.table import table
from policies.talk.text import count, duration, has, sentences
from policies.talk.turn import Answerer, Turn

_WILD = "spring, bush, bushes, berry, berries, forage, free, wild"
_BESIDE = "next to, beside, near there, near that, from there, apart, together, each other, on the way"
_BESIDE += ", past the, that near, it near, before or after"
_SOURCES = dict.fromkeys(("water", "spring_water", "thirst"), "fresh_spring") | {"bladder": "toilet"}
_SOURCES |= dict.fromkeys(("food", "hunger", "wild_berries"), "berry_bush") | {"city_map_basic": "info"}
_SOUGHT = re.compile(r"(?:(?:\Ws|\b(?:is|are|find|to|there|near|and)) (?:the|an?|any)|est) (?=(\w+ ?\w*))")
_VAGUE = "one, way, route, shortcut, walk, place, building, big, first, second, close, free, drink, exactly"


def locate(turn: Turn, referent: Referent) -> Place | Node | None:
    atlas, nearest = turn.now.atlas, facts.nodes_of(turn.now, referent.kind)
    return atlas.nodes.get(referent.id) or atlas.building(referent.kind) or next(iter(nearest), None)


def _lying(turn: Turn, kind: str) -> Referent:
    now, way = turn.now, next(iter(turn.clause.directions), "?")
    lying = (n.id for n in facts.nodes_of(now, kind) if way in facts.heading(now.me, n))
    return Referent(kind, next(lying, ""))


def _strange(turn: Turn) -> set[str]:
    return {word for word in turn.clause.words if not (word.endswith("est") or has(word, _VAGUE))}


def _is_unknown(turn: Turn) -> bool:
    """As in "where is the nearest aquarium?"."""
    clause, sought = turn.clause, _SOUGHT.findall(turn.clause.text.lower())
    is_named = clause.places or clause.goods or clause.directions or clause.about != "city"
    return bool(not is_named and _strange(turn) & {*" ".join(sought).split()})


def meant(turn: Turn) -> Referent | None:
    """The place that the line names, or else the one that the talk was about."""
    if _is_unknown(turn):
        return None
    known = turn.thread.places
    for at, words in enumerate(("first one, former", "the second, latter", "the third")):
        if turn.has(words) and known[at:]:
            return known[at]
    known = [*known[turn.thread.focus :], *known]
    if kinds := turn.places or [each.kind for each in known[:1] if turn.clause.directions]:
        named = _lying(turn, kinds[0])
        return next((each for each in known if each.kind == named.kind and not named.id), named)
    return next(iter(known), None)


def _remember(turn: Turn, *referents: Referent) -> None:
    thread = turn.thread
    thread.places = list(referents) if referents[1:] else thread.places
    thread.why = "It's the nearest that I know of." * (referents[0].kind in facts.NODES)
    thread.duration = walk_to(turn, referents[0])


def source_of(turn: Turn, kind: str) -> str:
    _remember(turn, Referent(kind), Referent("shop"))
    return facts.source_of(turn.now, kind)


def describe(turn: Turn, referent: Referent) -> str:
    """The place joins those before it, for "which of them is closest?"."""
    thread, place = turn.thread, locate(turn, referent)
    if referent not in thread.places:
        thread.places = [*thread.places[-3:], referent]
    thread.focus = thread.places.index(referent)
    if isinstance(place, Node):
        called, where = facts.noun(place.kind), facts.bearing(turn.now, place)
        return f"There's a {called} {where}." if turn.places else f"That {called} is {where}."
    return facts.directions(turn.now, referent.kind)


def walk_to(turn: Turn, referent: Referent) -> str:
    place, now, way = locate(turn, referent), turn.now, describe(turn, referent)
    if place is None or place is now.inside:
        return way
    seconds = now.walk_seconds(place)
    takes = "under a minute" if seconds < 55 else f"about {duration(seconds)}"
    is_asked = turn.has("far, long walk, long way") and not turn.has("how")
    return f"{'Not far. ' * (is_asked and seconds < 55)}{way[:-1]}, {takes} on foot."


def _compared(turn: Turn) -> list[tuple[Place | Node, Referent]]:
    named, thread = [_lying(turn, kind) for kind in turn.places], turn.thread
    known = [each for each in thread.places[thread.focus :: -1] if each.kind not in turn.places]
    last = thread.places[-2 if turn.has("two, closer, nearer") else 0 :]
    found = [*named, *known][: max(2, len(named))] if named else last
    return [(place, each) for each in found if (place := locate(turn, each))]


def _apart(turn: Turn) -> str | None:
    if len(pair := _compared(turn)[-2:]) < 2:
        return None
    is_turned = turn.has("get from, go from, it from, it near, that near, past the, next to the")
    (one, first), (other, second) = pair[::-1] if is_turned else pair
    tiles = count(hypot(one.x - other.x, one.y - other.y) / facts.TILE, "tile")
    _remember(turn, first, second)
    lies = f"about {tiles} {facts.heading(other, one)} of the {facts.noun(other.kind)}"
    return f"The {facts.noun(one.kind)} is {lies}, and {facts.bearing(turn.now, one)}."


def _where(turn: Turn) -> str | None:
    thread, referent, is_far = turn.thread, meant(turn), turn.clause.detail == "distance"
    if _is_unknown(turn):
        thread.places = []
        return f"I know of no such place here. {facts.buildings(turn.now)}"
    if turn.has("which of, which is, which one") and not turn.places and (nearer := which_place(turn)):
        return nearer
    wanted = [goods.kind for each in turn.clauses for goods in each.goods]
    if not referent or turn.has("get that, get it, get some, buy"):
        lately = " ".join(text for _, text in turn.person.lines[-3:])
        wanted += [kind for kind in (*thread.goods, "water") if has(lately, kind.replace("_", " "))]
    wanted += [need for each in turn.clauses for need in (*each.needs, each.topic) if need in _SOURCES]
    wanted += ["water"] * turn.has("drink")
    kinds = turn.places or [_SOURCES.get(each, "shop") for each in wanted if each != "quid"][:1]
    if turn.has("i told, i said, i mentioned, i found") and kinds:
        return as_told(turn, kinds[0])
    is_relative = turn.has(_BESIDE) or (kinds[1:] and turn.has("from, near, of the, between"))
    if is_relative and (apart := _apart(turn)):
        return apart
    if not kinds or (referent and referent.id and turn.places):
        is_new = turn.has("where, way to") and not (kinds or turn.has("it, that, those, them"))
        if not referent or turn.clause.people or (is_new and _strange(turn)):
            return "Which place do you mean? I can point you to buildings, springs and bushes."
        return walk_to(turn, referent) if is_far else describe(turn, referent)
    if kinds[1:] and turn.has("and, or"):
        _remember(turn, *map(Referent, kinds[:3]))
        return " ".join(sentences(facts.directions(turn.now, kind))[0] for kind in kinds[:3])
    if kinds[0] in facts.NODES and not (is_far or has(turn.reading.text, _WILD)):
        return source_of(turn, kinds[0])
    _remember(turn, Referent(kinds[0]))
    return thread.duration if is_far else facts.directions(turn.now, kinds[0])


def _only_one(turn: Turn) -> str | None:
    kinds = [kind for kind in turn.clause.places if kind in facts.BUILDINGS]
    return f"There's just the one. {describe(turn, Referent(kinds[0]))}" if kinds else None


def _centre(turn: Turn) -> str | None:
    if not (places := turn.now.atlas.places.values()):
        return None
    middle = Spot(median(place.x for place in places), median(place.y for place in places))
    return f"The middle of town, among the buildings, is {facts.bearing(turn.now, middle)}."


def as_told(turn: Turn, kind: str) -> str:
    tip = TalkMemory.of(turn.now).tips.get(kind)
    if tip is None or tip.source != (turn.person.called or "somebody") or not tip.direction:
        return f"I have no note of where you said the {facts.noun(kind)} was. Tell me again?"
    far = f"about {count(tip.tiles, 'tile')} " if tip.tiles else "to the "
    return f"You said the {facts.noun(kind)} is {far}{tip.direction}. I haven't checked it myself."


def other_one(turn: Turn) -> str | None:
    now, thread, referent = turn.now, turn.thread, meant(turn) or Referent("fresh_spring")
    called, nodes = facts.noun(referent.kind), facts.nodes_of(now, referent.kind)
    if thread.places[1:] and not turn.places and turn.has("the other, else, instead"):
        return describe(turn, thread.places[thread.focus - 1])
    given = [locate(turn, each) for each in (*thread.places, referent)]
    if turn.has("closer, nearer") and nodes[:1] == given[-1:]:
        return "No, I know of none closer."
    if not (node := next((node for node in nodes if node not in given), None)):
        return f"I know of no other {called}."
    thread.places, thread.focus = [referent, Referent(node.kind, node.id)], 1
    return f"There's another {called} {facts.bearing(now, node)}. {facts.node_state(now, node)}"


def which_place(turn: Turn) -> str | None:
    if len(found := _compared(turn)) < 2 or _is_unknown(turn) or turn.has("first one, second one"):
        return None
    ranked = sorted(found, key=lambda each: turn.now.walk_seconds(each[0]))
    _remember(turn, ranked[0][1])
    turn.thread.why = "It's the shorter walk."
    names = (f"the {facts.noun(p.kind)} {facts.bearing(turn.now, p)}" for p, _ in ranked[:3])
    return f"The shortest walk is to {', then '.join(names)}."


def _dry(turn: Turn) -> str | None:
    node = locate(turn, meant(turn) or Referent("fresh_spring"))
    if not isinstance(node, Node):
        return _where(turn) if turn.places else "Which spring or bush do you mean?"
    return f"{describe(turn, Referent(node.kind, node.id))} {facts.node_state(turn.now, node)}"


def _purpose(turn: Turn) -> str | None:
    if not (referent := meant(turn)):
        return facts.buildings(turn.now)
    turn.thread.places = [referent]
    label = f"question.city.purpose.{referent.kind}"
    return say(turn, label) if label in table() else describe(turn, referent)


def _staff(turn: Turn) -> str:
    referent, now = meant(turn), turn.now
    where = f"at the {facts.noun(referent.kind)}" if referent else "there"
    jobs = (job for job in now.memory.market.jobs if now.me.employment and job.title == now.me.employment.job)
    place = referent and now.atlas.building(referent.kind)
    if place and any(job.building_id == place.id for job in jobs):
        return f"I work {where} myself. I don't know who else does."
    return f"I don't know who works {where}. The hall lists which jobs are filled."


def been_there(turn: Turn) -> str | None:
    place = (referent := meant(turn)) and locate(turn, referent)
    if not isinstance(place, Place):
        return _dry(turn) if place else None
    turn.thread.places, called = [Referent(place.kind)], facts.noun(place.kind)
    if place is turn.now.inside:
        return f"Yes, I'm in the {called} right now."
    if place.entered_at == LONG_AGO:
        return f"No, I haven't been inside the {called} yet."
    return f"Yes, I was last inside the {called} {duration(turn.now.time - place.entered_at)} ago."


ANSWERS: dict[str, Answerer] = {
    "question.city.place": _where,
    "question.city.place.another": other_one,
    "question.city.place.nearer": which_place,
    "question.city.place.only_one": _only_one,
    "question.city.place.centre": _centre,
    "question.hearer.experience.visited": been_there,
    "question.city.dry": _dry,
    "question.city.purpose": _purpose,
    "question.city.staff": _staff,
}
