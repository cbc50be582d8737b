"""The manual's examples run, each page in an empty folder of its own."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from pyopenvba.interpreter._values import VBAErrorValue

from tests.support.excel import ERRORS, Excel
from turnsheet.cli import main
from turnsheet.engine.contents import scene_of
from turnsheet.engine.events import CommonKind
from turnsheet.games import FORMULAS, GAMES
from turnsheet.games.bcs.event_kinds import EventKind as CampaignKind
from turnsheet.games.last_patrol.event_kinds import EventKind as PatrolKind
from turnsheet.machine import demo

ROOT = Path(__file__).parents[1]
PAGES = {
    path.name: path for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
}
TEXTS = {name: path.read_text("utf-8") for name, path in PAGES.items()}
FOR_PLAYERS = [name for name, path in PAGES.items() if path.parent.name == "docs"]
FOR_PLAYERS = [name for name in FOR_PLAYERS if name not in ("developers.md", "speed.md")]


def fenced(page, language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", TEXTS[page], re.M | re.S))


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if fenced(page, "console")])
def test_commands_print_the_lines_shown(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name in re.findall(r"^```csv (.+)", TEXTS[page], re.M):
        Path(name).write_text(fenced(page, f"csv {name}"), "utf-8")
    for example in re.split(r"^\$ turnsheet ", fenced(page, "console"), flags=re.M)[1:]:
        command, *shown = example.splitlines()
        code = main(shlex.split(command))
        out, err = capsys.readouterr()
        assert code == 0 or (code, err.splitlines()) == (2, shown), command
        printed = iter((out or err).splitlines())
        assert [line for line in shown if line not in printed] == [], command


@pytest.mark.smoke
@pytest.mark.parametrize("page", [page for page in PAGES if fenced(page, "pycon")])
def test_the_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest(fenced(page, "pycon"), {}, page, None, 0)
    results = doctest.DocTestRunner().run(example)
    assert (results.failed, results.attempted > 5) == (0, True)


@pytest.mark.smoke
def test_the_formula_examples(game):
    excel = Excel(game)
    examples = re.findall(r"^\| `=(.*)` \| (.*) \|$", TEXTS["formulas-and-exports.md"], re.M)
    answers = [excel.app.evaluate(formula) for formula, _ in examples]
    assert len(examples) > 5
    answers = [ERRORS[answer.number] if isinstance(answer, VBAErrorValue) else answer for answer in answers]
    assert [answer if isinstance(answer, str) else f"{answer:g}" for answer in answers] == [a for _, a in examples]


def test_the_worked_questions_in_calc(calc, tmp_path):
    questions = re.findall(r"\? \| `(=.*)` \| (.*) \|$", TEXTS["formulas-and-exports.md"], re.M)
    with calc.open(Path(shutil.copy(ROOT / "workbooks" / "panzers-last-stand-example.xlsm", tmp_path))):
        answers = calc.ask("evaluate", [formula.replace(",", ";") for formula, _ in questions])
    assert len(questions) > 5
    assert [f"{answer:g}" for answer in answers] == [answer for _, answer in questions]


@pytest.mark.parametrize(
    ("game", "heading", "kinds", "made_of_others", "unlisted"),
    [
        ("pls", "A campaign", CampaignKind, {"given", "spent", "kept", "adjusted", "destroyed"}, {"die", "at start"}),
        ("last-patrol", "The Last Patrol", PatrolKind, {"loss", "destroyed"}, {"die", "odds", "activation"}),
    ],
)
def test_the_manual_explains_every_event(game, heading, kinds, made_of_others, unlisted):
    def explained(part):
        first_cells = re.findall(r"(?m)^\| (`.*?`) \|", TEXTS["events.md"].split(f"\n## {part}\n")[1].split("\n## ")[0])
        return {event for cell in first_cells for event in re.findall("`(.*?)`", cell)}

    rules = GAMES[game]
    played = {fact.what for fact in rules.facts(scene_of(rules, demo.played(rules))) if fact.is_listed}
    wanted = {*kinds, *CommonKind, *played, *made_of_others} - unlisted
    assert wanted - explained("Both games") - explained(heading) == set()


def test_every_move_and_formula_is_in_the_manual():
    manual = "".join(TEXTS.values())
    steps = [step.name for rules in GAMES.values() for step in rules.commands]
    assert [name for name in steps if not re.search(rf"`{name}[ `]", manual)] == []
    assert [formula.name for formula in FORMULAS if f"`{formula.name.replace('BCS', 'PLS')}(" not in manual] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!https:)([^)#]*)(?:#([^)]+))?\)", TEXTS[page]):
        path = PAGES[page].parent / target if target else PAGES[page]
        assert path.exists(), target
        if heading:
            assert f"#-{heading}\n" in path.read_text("utf-8").lower().replace(" ", "-")


@pytest.mark.parametrize("page", FOR_PLAYERS)
def test_a_players_page_opens_with_a_picture_or_an_example_and_has_none_of_our_own_words(page):
    assert re.search(r"!\[|```", TEXTS[page][:150])
    assert re.findall(r"\b(?:band|sitting|in hand|journal|rescue|restore|a look|takes? up)\b", TEXTS[page], re.I) == []
