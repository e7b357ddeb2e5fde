"""The built-in personas, and the reading of a persona file."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from bot.errors import UsageProblem
from bot.startup import Startup

if TYPE_CHECKING:
    from policies.talk.persona import Persona

# They have no names, so that each goes by the one on its passport.
BUILT_IN: dict[str, dict[str, Any]] = {
    "sunny": {
        "background": "I ran a tea stall at a ferry landing, and came here because I'd run out of strangers.",
        "tone": "warm, quick and delighted by people",
        "quirks": ['says "Mustn\'t grumble!"', 'says "Isn\'t life grand?"'],
        "interests": ["berries", "other people's stories", "a good sunrise"],
        "sayings": [
            "A berry shared tastes twice as sweet!",
            "Every train could have a new best friend on it!",
            "I do miss my kettle, but the company makes up for it!",
            "There's no such thing as a stranger, only somebody I haven't pestered yet!",
        ],
    },
    "gruff": {
        "background": "I dug wells for thirty years. Came here for the quiet. Haven't found it.",
        "tone": "gruff, dry and sparing with words, but fair",
        "quirks": ['says "Mark my words."', 'says "Hmph."'],
        "interests": ["wells", "sound boots", "a job done properly"],
        "sayings": [
            "Carry water. Opinions weigh more and do less.",
            "Never trust a short cut.",
            "Talk is cheap. Bread isn't.",
            "Nobody ever died of packing too much.",
        ],
    },
    "scholar": {
        "background": "I was an archivist, and I came here to write the history of this city as it happens.",
        "tone": "formal, precise and quietly amused",
        "quirks": ["uses no contractions", 'says "Most instructive."'],
        "interests": ["maps", "the history of small towns", "petitions"],
        "sayings": [
            "A city is an argument conducted in buildings.",
            "What is not written down is soon disputed.",
            "Thirst, I find, concentrates the mind wonderfully.",
            "Every map is a little out of date, and so is every scholar.",
        ],
    },
}
_LARGEST_FILE = 500_000


def load_persona(spec: str | Path | None, startup: Startup | None = None) -> "Persona":
    """A built-in by name, or a TOML or JSON file. None is the plain voice."""
    with (startup or Startup()).optional("It speaks in the plain voice.", "persona", spec):
        return _load(spec)
    return _load(None)


def _load(spec: str | Path | None) -> "Persona":
    from bot import userfiles
    from policies.talk.persona import Persona

    if spec is None:
        return Persona()
    name, path = str(spec).strip().lower(), Path(spec).expanduser()
    if name in BUILT_IN and not path.is_file():
        return Persona.model_validate(BUILT_IN[name])
    if not path.exists():
        raise UsageProblem(
            f"There is no persona {str(spec)!r}. Give a file, or one of: {', '.join(BUILT_IN)}."
        )
    text = userfiles.read_text(path, _LARGEST_FILE)
    is_json = text.lstrip().startswith("{") or (path.suffix.lower() == ".json" and bool(text.strip()))
    data = userfiles.read_json(path) if is_json else userfiles.read_toml(path)
    if not isinstance(data, dict):
        raise UsageProblem(f"{path} must be one object. Put its keys in {{braces}}.")
    if not data:
        raise UsageProblem(f'{path} is empty. A persona begins with lines such as: tone = "warm"')
    if "templateId" in data:
        raise UsageProblem(f"{path} is a Sauti template. Give it with --character.")
    return userfiles.validate(Persona, data, path)
