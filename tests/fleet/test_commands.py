import pytest
from click.testing import CliRunner

from bot.cli import command
from tests.live.fakes import until


async def play(otra_bot, server, count, *arguments, **options):
    """Runs the command until that many residents have acted, and stops it."""
    before = {resident: resident.tally.actions for resident in server.city.living()}
    process = otra_bot(*arguments, **options)

    def acting():
        return sum(bool(r.link) and r.tally.actions > before.get(r, 0) for r in server.city.living())

    await until(lambda: acting() == count or process.process.poll() is not None, 60)
    assert acting() == count, process.output
    process.process.terminate()
    assert await process.exit_code() == 0
    return process.output


@pytest.mark.slow
async def test_a_count_and_then_a_file_run_the_same_residents(otra_bot, server, tmp_path):
    output = await play(otra_bot, server, 2, "fleet", "--server", server.url, "--count", 2)
    assert output.count("Registered") == output.count("Stopped.") == 2
    (tmp_path / "fleet.toml").write_text(
        f"server = '{server.url}'\n[[member]]\ncount = 3\npolicy = 'forager'"
    )
    output = await play(otra_bot, server, 3, "fleet", tmp_path / "fleet.toml")
    assert output.count("Registered") == 1
    assert "eyJ" not in output


@pytest.mark.slow
async def test_a_companion_runs_beside_the_resident(otra_bot, server, tmp_path):
    _, token = server.register("Ada Tester")
    flags = ("--server", server.url, "--state-dir", tmp_path, "--companion")
    await play(otra_bot, server, 2, *flags, env={"OTRA_TOKEN": token})


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [([], "either"), (["f.toml", "--count", "2"], "either"), (["--count", "2"], "--server")],
)
def test_bad_usage_names_the_cure(arguments, cure, monkeypatch):
    monkeypatch.setattr("bot.commands.fleet.exit_quietly_on_signals", lambda: None)
    result = CliRunner().invoke(command, ["fleet", *arguments])
    assert result.exit_code == 2
    assert cure in result.output
