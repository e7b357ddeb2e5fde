"""Rules for text that crosses the wire or reaches a screen."""

import re

MAX_SPEECH_UNITS = 280

# Control codes, bidi marks, zero-width spaces, line separators and halves of a surrogate pair.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """One line that cannot move a cursor, reorder a display or fail to encode."""
    return _UNSAFE.sub(lambda found: " " if found[0] in "\t\n\r" else "\ufffd", text)


def utf16_length(text: str) -> int:
    """The length as the server counts it: an emoji is two."""
    return len(text.encode("utf-16-le", errors="surrogatepass")) // 2
