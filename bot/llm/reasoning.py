"""Takes a model's private reasoning out of its text, for servers that pass it on unparsed."""

import re

_NAME = (
    r"(?:\w{1,12}:)?(?:\w{1,12}[_-])?"
    r"(?:think(?:ing)?|thoughts?|reason(?:ing)?|reflection|analysis|scratch_?pad|monologue)(?:[_-]\w{1,12})?"
)
_LEFT, _RIGHT = r"(?:<\|?|\[|◁)", r"(?:\|?>|\]|▷)"
_OPENS = rf"""
    {_LEFT}(?!end_){_NAME}(?:\s\w+=[^<>]{{0,80}})?{_RIGHT}
  | <\|channel\|?>\s*(?!\s|final)
  | <details\b[^<>]{{0,80}}>
  | <unused94>
  | ^(?:analysis(?=(?-i:[A-Z]))|here\ is\ my\ thought\ process:|thinking\.\.\.$)
  | ^[#*\ ]{{0,6}}(?:thinking|thoughts?|reasoning|analysis)(?:\ process)?\**(?::|$)
"""
_CLOSES = rf"""
    {_LEFT}(?:/|end_(?:of_)?){_NAME}{_RIGHT}
  | <channel\|> | <\|channel\|>\s*final\b(?:[^<]{{0,20}}<\|constrain\|>\w*)? | assistantfinal
  | </details>
  | <unused95>
  | here\ is\ my\ response: | \.\.\.done\ thinking\. | \[begin\ final\ response\]
"""
_FLAGS = re.IGNORECASE | re.VERBOSE | re.MULTILINE
_MARKER = re.compile(rf"(?P<closes>{_CLOSES})|{_OPENS}", _FLAGS)
_ANSWER_HEADING = re.compile(r"^[#*\ ]{0,6}(?:final\ )?(?:answer|response|reply)\**(?::\**|$)", _FLAGS)
_FENCED = re.compile(rf"```{_NAME}\n.*?(?:```|\Z)", re.IGNORECASE | re.DOTALL)
_CONTROL = re.compile(
    r"<\|(?:im_)?start\|>\s*assistant|<\|[^<>|]{1,30}\|>|</?(?:answer|response|output|final|s)>"
    r"|<end_of_turn>|<turn\|>|\[end final response\]",
    re.IGNORECASE,
)


def split_reasoning(text: str) -> tuple[str, bool]:
    """The answer alone, and whether there was reasoning. Unclosed reasoning runs to the end of the text."""
    text, fences = _FENCED.subn("", text)
    markers = list(_MARKER.finditer(text))
    if not markers:
        return _CONTROL.sub("", text).strip(), fences > 0
    # Reasoning can quote its own markers, so nothing between the first and the last is trusted.
    first, last = markers[0], markers[-1]
    before = "" if first["closes"] else text[: first.start()]  # A template may have opened it.
    after = text[last.end() :]
    if not last["closes"]:
        is_heading = not last[0].startswith(("<", "[", "◁"))
        headed = _ANSWER_HEADING.split(after) if is_heading else []
        after = headed[-1] if len(headed) > 1 else ""
    return _CONTROL.sub("", after).strip() or _CONTROL.sub("", before).strip(), True
