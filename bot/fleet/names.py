"""Names for the members that their owner did not name, and what to call the others."""

_FIRST = (
    "Ada", "Bram", "Cleo", "Dov", "Edda", "Finn", "Gita", "Hale", "Ines", "Joss", "Kaia", "Lev", "Mina",
    "Nils", "Orla", "Pim", "Quill", "Rhea", "Sol", "Tova", "Ugo", "Vera", "Wren", "Xan", "Yara", "Zev",
    "Alma", "Basil", "Cora", "Dara", "Emil", "Faye", "Gil", "Hana", "Ivo", "Juno", "Kit", "Lark", "Milo",
    "Nell", "Otto", "Pia", "Remy", "Sana", "Teo", "Una", "Vik", "Willa", "Yuri", "Zia", "Arlo", "Bea", "Cass",
)  # fmt: skip
_LAST = (
    "Alder", "Birch", "Cedar", "Fern", "Gorse", "Hazel", "Ivy", "Larch", "Moss", "Nettle", "Reed", "Rowan",
    "Sedge", "Sorrel", "Tansy", "Thorn", "Vetch", "Willow", "Yarrow",
)  # fmt: skip
_TITLES = ("the", "a", "an", "dr", "mr", "mrs", "ms", "miss", "sir", "lady", "lord", "old", "captain")


def nth_name(number: int) -> str:
    """The lists' lengths share no factor, so the first 1,007 all differ."""
    return f"{_FIRST[number % len(_FIRST)]} {_LAST[number % len(_LAST)]}"


def could_be_picked(first_name: str) -> bool:
    return first_name in _FIRST


def short_name(name: str) -> str:
    """The first word, unless that would not tell it from others, as in "Dr. Ray" or "Picker 2"."""
    first, last = name.split()[0], name.split()[-1]
    return name if last.isdigit() or first.endswith(".") or first.lower() in _TITLES else first
