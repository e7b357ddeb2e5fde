"""Files in, and `otra-bot check`."""

import json

import pytest
from click.testing import CliRunner

from bot.characters import CharacterSettings
from bot.cli import command
from bot.errors import UsageProblem
from policies.profile import Profile
from policies.talk.persona import Document, Persona
from tests.roles.town import CHARACTER, TOUR, character, example, written
from tests.support import SHARED, needs_shared

SAUTI = SHARED / "samples" / "sauti"


def check(*paths):
    result = CliRunner().invoke(command, ["check", *map(str, paths)], catch_exceptions=False)
    return result.exit_code, result.output


def dressed(*paths, **flags):
    return CharacterSettings(paths, **flags).applied_to(Profile())


def changed(source, path, value):
    data = holder = example(source)
    *way, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in way:
        holder = holder[step]
    holder[last] = value
    return data


@needs_shared
def test_all_six_worked_examples_load_alone_and_together():
    files = sorted((SAUTI / "worked-examples").iterdir())
    assert len(files) == 6
    assert all(check(file)[0] == 0 and dressed(file) != Profile() for file in files)
    profile = dressed(SAUTI / "worked-examples")
    assert (profile.persona.name, profile.persona.max_words) == ("Elder Maren", 35)
    assert [document.title for document in profile.persona.knowledge] == ["The Salt Flats"]
    role = profile.role
    assert (len(role.commands), len(role.chapters), len(role.proposable)) == (2, 2, 2)
    assert role.companion.wake_word == "thorne"


@needs_shared
def test_the_examples_inside_sautis_schemas_load(tmp_path):
    for schema in (SAUTI / "templates" / "_schemas").iterdir():
        assert check(written(tmp_path, example(schema)["examples"][0]))[0] == 0


@needs_shared
def test_every_blank_template_is_refused_for_its_placeholders():
    for file in (SAUTI / "templates").glob("*.json"):
        code, output = check(file)
        assert code == 2 and "is not filled in" in output


def test_our_examples_are_valid_and_check_says_what_is_used():
    code, output = check(CHARACTER, TOUR)
    assert code == 0
    for line in ("persona of Odile Wick", "go_to_bank: starts go_to", "a plugin as SALUTE", "3 guides"):
        assert line in output


def test_check_says_what_has_no_meaning_here(tmp_path):
    companion = changed(CHARACTER / "companion.json", "presence.speakOn", ["gaze"])
    companion |= {"voice": {"voiceId": "any"}, "displayNmae": "x"}
    tour = changed(TOUR, "experience.agents.0.anchor.elevation", 12)
    code, output = check(written(tmp_path, companion), written(tmp_path, tour, "tour.json"))
    assert code == 0
    for unused in ("voice.voiceId: ", "gaze: ", "agents[0].anchor.elevation: ", "did you mean displayName?"):
        assert unused in output


@pytest.mark.parametrize(
    ("file", "path", "value", "said"),
    [
        ("dialogue", "persona.tone", "very ${TONE}", "persona.tone: ${TONE} is not filled in. Replace"),
        ("dialogue", "displayName", None, "displayName: it is missing. Add it."),
        ("dialogue", "templateId", "npc", "templateId: it is not known. Use one of npc-dialogue"),
        ("dialogue", "templateVersion", "2.0.0", "templateVersion: this release reads versions 1.x"),
        ("dialogue", "promptRules.maxWordsPerResponse", 500, "it is too large. Use 80 or less."),
        ("dialogue", "promptRules.maxWordsPerResponse", "many", "it should be a valid integer. Change"),
        ("companion", "presence.wakeWord", "", "presence: speakOn lists wake_word"),
        ("knowledge", "documents", [], "documents: it has too few entries"),
        ("commands", "commands.3.action.args", {}, "commands[3]: action.args: go_to needs a goal"),
        ("commands", "commands.0.phrases", "come", "commands[0].phrases: it must be a list"),
        ("story", "chapters.1.enterCondition", "open('x')", "chapters[1].enterCondition: the only functions"),
        ("story", "chapters.1.chapterId", "first-coin", "'first-coin' is used twice"),
        ("actions", "actions.0.parameters.properties.place", {"$ref": "#/x"}, "$ref is not followed"),
        ("actions", "actions.0.parameters.properties.place.type", "word", "properties.place.type: "),
        ("tour", "spec", "geoagents/v2", 'spec: this release reads only "geoagents/v1"'),
        ("tour", "experience.agents.0.anchor.lat", 95, "experience.agents[0].anchor.lat: it is too large"),
        ("tour", "experience.agents.0.anchor.radius", None, "anchor: a circle anchor needs lat, lng, radius"),
        ("tour", "experience.agents.2.triggers.activeHours.0.to", "25:00", "activeHours[0].to: that is not"),
    ],
)
def test_an_error_names_the_file_the_path_and_the_cure(tmp_path, file, path, value, said):
    broken = written(tmp_path, changed(TOUR if file == "tour" else CHARACTER / f"{file}.json", path, value))
    code, output = check(broken, TOUR)
    assert code == 2 and f"{broken}: " in output and said in output
    assert f"{TOUR}: valid" in output


@pytest.mark.parametrize("content", ["", "[]", "{", '{"templateId": []}', "[" * 100_000, '{"spec": 1}'])
def test_what_is_no_template_at_all_is_refused_plainly(tmp_path, content):
    (tmp_path / "odd.json").write_text(content)
    code, output = check(tmp_path)
    assert code == 2 and "odd.json" in output


def test_a_filled_template_may_keep_its_description(tmp_path):
    data = changed(CHARACTER / "dialogue.json", "description", "Replace the ${VAR_NAME} placeholders.")
    assert check(written(tmp_path, data))[0] == 0


def test_a_file_saved_on_windows_with_other_letter_case_reads_the_same(tmp_path):
    text = (CHARACTER / "companion.json").read_text().replace("wakeWord", "WakeWord")
    text = text.replace("proximity", " Proximity").replace("\n", "\r\n")
    (tmp_path / "ODILE.JSON").write_bytes(text.encode("utf-16"))
    assert dressed(tmp_path) == character("companion")


@pytest.mark.parametrize(
    ("tag", "titles"),
    [
        ("", ["A", "B", "C"]),
        ("birds", ["A", "B"]),
        ("marsh/birds/heron", ["A"]),
        ("coast/", ["C"]),
        ("notes", ["A", "B", "C"]),
        ("fish", []),
    ],
)
def test_a_knowledge_tag_is_a_tag_or_a_path(tmp_path, tag, titles):
    tags = {"heron": ["marsh", "bird"], "crow": ["bird"], "tide": ["coast/sea"]}
    documents = [
        {"docId": name, "title": title, "body": "Text.", "tags": tags[name]}
        for name, title in zip(tags, "ABC", strict=True)
    ]
    written(tmp_path, {"templateId": "knowledge-feed", "feedId": "notes", "documents": documents})
    written(tmp_path, changed(CHARACTER / "dialogue.json", "knowledgeTag", tag), "npc.json")
    assert [document.title for document in dressed(tmp_path).persona.knowledge] == titles


def test_a_character_is_laid_over_the_persona_and_survives_a_recording():
    base = Profile(persona=Persona(name="Old", interests=("rain",), knowledge=(Document(text="Kept."),)))
    profile = CharacterSettings((CHARACTER,), ("OC-1, OC-2",), "OC-3").applied_to(base)
    assert (profile.persona.name, profile.persona.interests) == ("Odile Wick", ("rain",))
    assert profile.persona.knowledge[-1].text == "Kept."
    assert (profile.role.obeys, profile.role.companion.leader) == (("OC-1", "OC-2"), "OC-3")
    assert Profile.model_validate(json.loads(profile.model_dump_json())) == profile


def test_what_cannot_make_one_character_is_refused(tmp_path):
    twin = written(tmp_path, example(CHARACTER / "dialogue.json"))
    with pytest.raises(UsageProblem, match="each say who the resident is"):
        dressed(CHARACTER, twin)
    with pytest.raises(UsageProblem, match="not a passport or an id"):
        dressed(CHARACTER, obey=("Marisol",))
    with pytest.raises(UsageProblem, match="needs commands to obey"):
        dressed(twin, obey=("OC-0000001",))
    with pytest.raises(UsageProblem, match="otra-bot tour"):
        dressed(TOUR)


@pytest.mark.parametrize(
    ("condition", "remark"),
    [
        ("player.hungr < 20", "did you mean player.hunger?"),
        ("deeds.forrage > 1", "did you mean deeds.forage?"),
        ("chapter.nope", "there is no chapter.nope"),
        ("world.hour >= '05:00'", "use a number"),
    ],
)
def test_a_likely_slip_in_a_condition_is_pointed_out(tmp_path, condition, remark):
    chapter = {"chapterId": "one", "title": "One", "enterCondition": condition, "openingCue": "So."}
    story = {"templateId": "quest-narrator", "narratorId": "teller", "chapters": [chapter]}
    assert remark in check(written(tmp_path, story))[1]
