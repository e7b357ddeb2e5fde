"""Finds the files that a user named, and tells which format each is in."""

from collections.abc import Iterable
from pathlib import Path

from bot.characters.base_models import parse, refuse
from bot.characters.geoagents import Tour
from bot.characters.sauti import TEMPLATES, Template
from bot.errors import UsageProblem
from bot.startup import Startup
from bot.userfiles import match_keys, parse_json, read_text

MAX_BYTES = 10_000_000
"""A tour of 200 agents with all the knowledge that the format allows."""


def files_in(paths: Iterable[Path]) -> list[Path]:
    """A folder stands for the JSON files directly in it. A file that is named twice counts once."""
    files: dict[Path, Path] = {}
    for path in map(Path.expanduser, paths):
        for file in _listing(path) if path.is_dir() else [path]:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def _listing(folder: Path) -> list[Path]:
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise UsageProblem(f"Cannot read {folder}: {error.strerror}. Check its permissions.") from None
    files = [each for each in entries if each.suffix.lower() == ".json" and not each.name.startswith(".")]
    if not files:
        raise UsageProblem(f"{folder} holds no .json file. Name the folder that the files are directly in.")
    return files


def read(path: Path) -> Template | Tour:
    if path.suffix.lower() == ".toml":
        raise UsageProblem(
            f"{path} is not a Sauti template or a tour, which are JSON. A persona is checked by "
            "`otra-bot chat --persona FILE`, and a fleet's file as `otra-bot fleet` starts."
        )
    return _parse(read_text(path, MAX_BYTES), path)


def _parse(text: str, path: Path) -> Template | Tour:
    data = parse_json(text, path)
    if not isinstance(data, dict):
        raise refuse(path, [((), "it must be one object. Put each template or tour in a file of its own.")])
    kind = match_keys(data, Template).get("templateId")
    if kind is None and {"spec", "experience"} & match_keys(data, Tour).keys():
        return parse(Tour, data, path)
    model = TEMPLATES.get(str(kind).strip().lower().replace("_", "-"))
    if model is None:
        cure = f'Use one of {", ".join(TEMPLATES)}. A tour has "spec": "geoagents/v1" instead.'
        raise refuse(path, [(("templateId",), f"it is {'not known' if kind else 'missing'}. {cure}")])
    return parse(model, data, path)


def read_template(path: Path) -> Template:
    if isinstance(document := read(path), Tour):
        raise UsageProblem(f"{path} is a GeoAgents tour, not a character. Stage it with `otra-bot tour`.")
    return document


def read_tour(path: Path, startup: Startup | None = None) -> Tour:
    return (startup or Startup()).last_good(path, MAX_BYTES, lambda text: _parse_tour(text, path))


def _parse_tour(text: str, path: Path) -> Tour:
    if not isinstance(document := _parse(text, path), Tour):
        raise UsageProblem(f"{path} is a Sauti template, not a tour. Give it to --character.")
    if not document.experience.agents:
        raise refuse(path, [(("experience", "agents"), "there is nobody to stage. Add an agent.")])
    return document
