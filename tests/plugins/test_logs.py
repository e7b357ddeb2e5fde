import json
import subprocess
import sys

from tests.support import ROOT

LOGS = """
import structlog
from bot import logs

writer = logs.configure("json")
details = {"passports": ["OC-1", "OC-2"], "at": (1, [2.5, None, True]), "huge": 2**70}
structlog.get_logger().info("A fleet.", details=details)
writer.flush(20)
"""


def test_the_json_log_holds_real_json_values():
    row = json.loads(subprocess.check_output([sys.executable, "-c", LOGS], cwd=ROOT))
    assert (row["passports"], row["at"], row["huge"]) == (["OC-1", "OC-2"], [1, [2.5, None, True]], 2**70)
