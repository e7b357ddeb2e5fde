"""What tests in every folder share."""

import gzip
import json
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
OTRA_BOT = [sys.executable, str(ROOT / "run_bot.py")]

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the reference folder ../shared is absent")


def capture(name):
    """The `{"dir", "msg"}` rows of one capture from the real server."""
    with gzip.open(SHARED / "captures" / f"{name}.jsonl.gz", "rt") as lines:
        return [json.loads(line) for line in lines]


def capture_names():
    return sorted(path.name.removesuffix(".jsonl.gz") for path in SHARED.glob("captures/*.jsonl.gz"))


def wait_until(condition, seconds=20):
    """Poll until the condition is truthy, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.02)
    return value
