"""Scripted strangers. They read the city directly, but act only through its rules."""

from practice_city import lifecycle
from practice_city.city import City
from practice_city.neighbours.routine import Neighbour
from practice_city.resident import Registration

# In order of arrival, so that even one neighbour is somebody to talk to.
KINDS = ("talker", "worker", "forager", "officer", "talker", "petitioner", "chatterbox", "silent")
TROUBLED = ("pauper", "loiterer")
"""Kinds that come only when a scenario names them."""
_FIRST_NAMES = (
    *("Marisol", "Tobias", "Wren", "Okoro", "Ingrid", "Farid", "Dolly", "Anselm"),
    *("Priya", "Casimir", "Juniper", "Leofric", "Noor", "Ezekiel", "Saoirse", "Hideo"),
)
_SURNAMES = ("Thistle", "Marlowe", "Quill", "Abara", "Lindqvist", "Fenn", "Osei")


def move_in(city: City, wanted: int | tuple[str, ...]) -> None:
    """Wake the neighbours that a restored city has, and admit the rest: so many, or those kinds."""
    kinds, count = (KINDS, wanted) if isinstance(wanted, int) else (wanted, len(wanted))
    scripted = [resident for resident in city.residents.values() if resident.registration.script]
    for number in range(len(scripted), count):
        name = _FIRST_NAMES[number % len(_FIRST_NAMES)]
        full_name = f"{name} {_SURNAMES[number % len(_SURNAMES)]}"
        scripted.append(
            lifecycle.admit(city, Registration(full_name, name, script=kinds[number % len(kinds)]))
        )
    for resident in scripted:
        Neighbour(city, resident)
