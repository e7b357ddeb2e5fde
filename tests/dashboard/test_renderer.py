"""The speaker against a real gmediarender, with a real voice.

The renderer announces itself by multicast, so it runs in a network namespace with no route out, and the
commands are run in there beside it.
"""

import array
import json
import shutil
import subprocess
import wave

import pytest

from tests.dashboard.rig import otra_bot
from tests.dashboard.test_speaker import validate
from tests.support import SHARED, wait_until

ADDRESS = "192.0.2.1"
URL = f"http://{ADDRESS}:49494/description.xml"
UNSHARE = ["unshare", "--user", "--map-root-user", "--net"]
NETWORK = (
    "ip link set lo up && ip link add here type veth peer name there && "
    f"ip address add {ADDRESS}/24 dev here && ip link set here up && ip link set there up"
)

pytestmark = pytest.mark.slow


class Renderer:
    def __init__(self, pid, sound):
        self.prefix = ["nsenter", f"--target={pid}", "--user", "--net", "--preserve-credentials"]
        self.sound = sound

    async def run(self, *arguments):
        return await otra_bot(*arguments, prefix=self.prefix)

    async def state_after(self, *action):
        result = await self.run("speaker", URL, *action)
        assert result.returncode == 0, result.stderr
        document = json.loads(result.stdout)
        return validate(document) if SHARED.is_dir() else document["state"]


@pytest.fixture
def renderer(tmp_path):
    for program in ("gmediarender", "espeak-ng", "unshare", "nsenter", "ip"):
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")
    if subprocess.run([*UNSHARE, "sh", "-c", NETWORK], capture_output=True).returncode:
        pytest.skip("no network namespace can be made here")
    sound, log = tmp_path / "sound.raw", tmp_path / "log"
    output = f"audioconvert ! audio/x-raw,format=S16LE ! filesink sync=true append=true location={sound}"
    arguments = ["-I", "here", "-p", "49494", "--gstout-audiopipe", output, "--logfile", str(log)]
    command = [*UNSHARE, "sh", "-c", f'{NETWORK} && exec gmediarender "$@"', "sh", *arguments]
    with subprocess.Popen(command) as process:
        try:
            wait_until(lambda: log.exists() and "Ready for rendering" in log.read_text(), 60)
            yield Renderer(process.pid, sound)
        finally:
            process.kill()


async def test_it_plays_pauses_stops_and_mutes_but_does_not_group(renderer, tmp_path):
    with wave.open(str(tmp_path / "quiet.wav"), "wb") as track:
        track.setparams((1, 2, 8000, 0, "NONE", ""))
        track.writeframes(bytes(2 * 8000 * 200))
    uri = (tmp_path / "quiet.wav").as_uri()
    playing = await renderer.state_after("play-uri", uri)
    assert (playing["availability"], playing["playback"], playing["track"]["uri"]) == (
        "online",
        "playing",
        uri,
    )
    for action, playback in (("pause", "paused"), ("play", "playing"), ("stop", "stopped")):
        assert (await renderer.state_after(action))["playback"] == playback
    assert (await renderer.state_after("set-mute", "on"))["muted"] is True
    refusal = await renderer.run("speaker", URL, "leave-group")
    assert refusal.returncode == 1 and "only on Sonos" in refusal.stderr


async def test_an_alert_is_heard_and_the_volume_is_put_back(renderer):
    assert (await renderer.state_after("set-volume", "23"))["volumePercent"] == 23
    result = await renderer.run("alerts", "test", "--speaker", URL, "--speaker-volume", "100")
    assert result.returncode == 0, result.stdout + result.stderr
    samples = array.array("h", renderer.sound.read_bytes())
    assert len(samples) > 4 * 22050 and max(samples) > 10_000
    after = await renderer.state_after()
    assert (after["volumePercent"], after["playback"]) == (23, "stopped")
