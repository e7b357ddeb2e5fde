"""Text to a WAV file, by espeak-ng or macOS's `say`."""

import asyncio
import shutil
import subprocess
import wave
from pathlib import Path

from bot.alerts.alert import NotDelivered, plain
from bot.errors import UsageProblem

_SILENCE = 0.6  # At each end: speakers swallow a first word, and a Sonos skips a very short clip.
_VOICES = {
    "espeak-ng": ("-v", "en", "-s", "160", "-b", "1", "--stdin", "-w"),
    "say": ("--file-format=WAVE", "--data-format=LEI16@22050", "-f", "-", "-o"),
}


def find_voice() -> list[str]:
    """A command that reads text on its input, and wants the path to write as one more argument."""
    for name, arguments in _VOICES.items():
        if program := shutil.which(name):
            return [program, *arguments]
    raise UsageProblem("The speaker needs a voice. Install espeak-ng (macOS has `say` already).")


def _record(text: str, path: Path) -> float:
    try:
        command = [*find_voice(), str(path)]
        subprocess.run(
            command, input=f"{plain(text)}\n".encode(), capture_output=True, timeout=20, check=True
        )
        with wave.open(str(path)) as spoken:
            form, sound = spoken.getparams(), spoken.readframes(spoken.getnframes())
    except (OSError, EOFError, subprocess.SubprocessError, wave.Error) as error:
        raise NotDelivered(f"the voice made no sound ({type(error).__name__})") from None
    silence = bytes(int(form.framerate * _SILENCE) * form.nchannels * form.sampwidth)
    with wave.open(str(path), "wb") as padded:
        padded.setparams(form)
        padded.writeframes(silence + sound + silence)
    return float(form.nframes / form.framerate) + 2 * _SILENCE


async def record(text: str, path: Path) -> float:
    """Returns the clip's length in seconds."""
    return await asyncio.to_thread(_record, text, path)
