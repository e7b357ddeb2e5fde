import pytest

from bot.errors import UsageProblem
from bot.fleet.fleetfile import read_fleet
from bot.fleet.members import MemberFinder, MemberOptions
from bot.fleet.names import short_name
from bot.plugins.source import PolicySource
from bot.runtime.supervisor_options import SupervisorOptions
from bot.startup import Startup
from relay_client.transport.address import Server
from tests.live.fakes import make_token

FLEET = """
server = "127.0.0.1:3456"

[defaults]
persona = "gruff"
settings = { reserve_hours = 9 }

[[member]]
name = "Ada  Quill"
policy = "plugins/mine.py"
persona = { tone = "warm" }
lifeguard = false

[[member]]
name = "Picker"
count = 2
policy = "forager"
settings = { company_below = 80 }

[[member]]
count = 2

[[member]]
token_file = "old.token"
"""


@pytest.fixture
def read(tmp_path):
    (tmp_path / "plugins").mkdir()
    (tmp_path / "plugins/mine.py").write_text(
        "from policies import survivor\npolicy = survivor.without('bounty')\n"
    )
    (tmp_path / "old.token").write_text(make_token("OC-0000042"))

    def read(text, encoding="utf-8", **supervision):
        (tmp_path / "fleet.toml").write_bytes(text.encode(encoding))
        return read_fleet(tmp_path / "fleet.toml", MemberOptions(SupervisorOptions(**supervision)))

    return read


def test_a_member_wins_over_the_defaults_and_they_over_the_flags(read, tmp_path):
    fleet = read(FLEET, source=PolicySource("citizen", {"reserve_hours": 3}))
    specs = {spec.who.key: spec for spec in fleet.specs}
    assert fleet.server == Server.parse("http://127.0.0.1:3456")
    assert list(specs) == ["ada quill", "picker", "picker 2", "#1", "#2", "OC-0000042"]
    ada, picker, plain = specs["ada quill"], specs["picker 2"], specs["#2"]
    assert ada.supervision.source.spec == str(tmp_path / "plugins/mine.py")
    assert (ada.traits["persona"].tone, ada.supervision.lifeguard) == ("warm", False)
    assert picker.supervision.source == PolicySource("forager", {"reserve_hours": 9, "company_below": 80})
    assert plain.supervision == SupervisorOptions(PolicySource("citizen", {"reserve_hours": 9}))
    assert "gruff" in plain.traits["persona"].tone


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it_reads_the_same(read, encoding):
    typed = FLEET.replace("[[member]]", "[[Member]]").replace("token_file", "Token-File")
    typed = typed.replace('"plugins/mine.py"', r"' plugins\mine.py '").replace("\n", "\r\n")
    assert read(typed, encoding).specs[:-1] == read(FLEET).specs[:-1]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "has no members"),
        ("version = 2\nshoal = 1", "newer otra-bot"),
        ("[[members]]", "Did you mean member"),
        ("[[member]]\n[[member]]\npolcy = 'idle'", "member 2: polcy: unknown key. Did you mean policy"),
        ("[[member]]\npolicy = 'survivr'", "member 1: There is no policy 'survivr'"),
        ("[[member]]\nsettings = { reserve_hours = 'x' }", "member 1: settings: reserve_hours"),
        ("[[member]]\npersona = 'absent.toml'", "member 1: There is no persona"),
        ("[[member]]\ncharacter = 'absent.json'", "member 1: .*absent.json"),
        ("[[member]]\nname = 'Bo'\n[[member]]\nname = 'BO '", "member 2: bo is listed twice"),
        ("[[member]]\nname = 'B'", "2 to 50 characters"),
        ("[[member]]\npassport = '../x'", "not a passport"),
        ("[[member]]\npassport = 'OC-1'\ncount = 2", "Remove count"),
        ("[[member]]\npassport = 'OC-1'\ntoken_file = 'old.token'", "belongs to OC-0000042"),
        ("[[member]]\ncount = 400\n[[member]]\ncount = 400", "the limit is 500"),
        ("server = 'ftp://x'\n[[member]]", "server: Give an http"),
    ],
)
def test_a_mistake_is_named_with_its_place(read, text, complaint):
    with pytest.raises(UsageProblem, match=complaint):
        read(text)


async def test_nobody_is_registered_while_a_listed_passport_has_no_token(read, server):
    specs = read("[[member]]\n[[member]]\npassport = 'oc-77'").specs
    with pytest.raises(UsageProblem, match="No token is stored for OC-77"):
        MemberFinder(Server.parse(server.url), specs, None, Startup()).find()
    assert not server.city.residents


def test_a_member_is_called_by_enough_of_its_name_to_tell_it_from_others():
    names = ("Ada Quill", "Picker 2", "Dr. Bob Ray", "The Shopkeeper")
    assert [short_name(name) for name in names] == ["Ada", *names[1:]]


def test_origin_and_appearance_merge_with_the_defaults_and_are_checked(read):
    text = '[defaults]\norigin = "Oslo"\nappearance = { build = "slim ", hair_color = 2 }\n[[member]]\n'
    (spec,) = read(text + "appearance = { hair_color = 0 }").specs
    assert (spec.who.origin, spec.who.appearance) == ("Oslo", {"build": "Slim", "hair_color": 0})
    with pytest.raises(UsageProblem, match=r"member 1: appearance.*skin_tone"):
        read(text + "appearance = { skin_tone = 9 }")
