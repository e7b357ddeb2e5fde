"""Reads what a model wrote: the JSON object that was asked for, or plain words."""

import json
import re
from typing import Any, NamedTuple

from policies.talk.model.proposals import BadProposal
from policies.talk.text import tidy
from relay_client.decoding import replace_surrogates

LONGEST_REPLY = 2000
_THINKING = re.compile(r"<(think|thinking|reasoning)>.*?(</\1>|$)|^.*</think>", re.DOTALL | re.IGNORECASE)
_LINK = re.compile(r"!?\[([^\]]*)\]\([^)]*\)")
_STAGE_DIRECTION = re.compile(r"(?:^|(?<=[.!?] ))(?:\*[a-z][^*]{0,60}\*|\([a-z][^()]{0,60}\))(?= [A-Z\"]|$)")
_MARKUP = re.compile(
    r"^\s*(?:#+|>|[-+*]|\d\.)\s+|```\w*|<[^<>]{0,40}>|[*`~]|(?<!\w)_+|_+(?!\w)", re.MULTILINE
)
_KEYS_FOR_WORDS = ("say", "reply", "response", "text")


class Reply(NamedTuple):
    say: str
    english: str
    """Its own translation, when `say` is in another language."""
    action: str
    parameters: dict[str, Any]
    is_json: bool


def read_reply(text: str, own_name: str) -> Reply:
    """Raises BadProposal."""
    text = _THINKING.sub("", text[:20_000]).strip()[:LONGEST_REPLY]
    if "{" not in text:
        return Reply(_spoken_form(text, own_name), "", "", {}, is_json=False)
    try:
        fields, _ = json.JSONDecoder(parse_constant=int, strict=False).raw_decode(text[text.index("{") :])
    except (ValueError, RecursionError):
        raise BadProposal("its JSON was broken") from None
    action = fields.get("action", fields.get("name"))
    given = fields.get("parameters") or fields.get("arguments")
    if isinstance(action, dict):
        given, action = given or action.get("parameters"), action.get("name")
    if not isinstance(action, str | None) or not isinstance(given, dict | None):
        raise BadProposal('"action" must be a name or null, and "parameters" an object')
    say = next((fields[key] for key in _KEYS_FOR_WORDS if key in fields), "")
    say, english = (_spoken_form(each, own_name) for each in (say, fields.get("english")))
    name = (action or "").strip()
    return Reply(say, english, "" if name.lower() in ("none", "null") else name, given or {}, is_json=True)


def _spoken_form(text: Any, own_name: str) -> str:
    """Without markup, stage directions or a speaker's label."""
    if not isinstance(text, str):
        return ""
    text = _LINK.sub(r"\1", str(replace_surrogates(text)))
    text = tidy(_MARKUP.sub("", _STAGE_DIRECTION.sub("", text)))
    text = re.sub(rf"^(?:You|Me|{re.escape(own_name)}): ", "", text)
    if quoted := re.fullmatch('["\u201c]([^"\u201d]*(?:[.!?]["\u201d].*|["\u201d]))', text):
        text = re.split('["\u201d]', quoted[1])[0]
    return text if any(map(str.isalnum, text)) else ""
