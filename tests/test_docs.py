"""The manual's examples run, its links lead somewhere, and its lists are whole."""

import doctest
import re
import shlex
from importlib import import_module

import pytest

import viz
from tests.serving import ROOT
from viz.cli import main
from viz.framework.options import declared
from viz.pages import PAGES
from viz.pages.lessons import read_lessons

DOCS = ROOT / "docs"
MANUAL = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *DOCS.rglob("*.md")]}


def blocks(path, language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL[path], re.DOTALL)


def name_of(path):
    return path.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("path", sorted(p for p in MANUAL if blocks(p, "pycon")), ids=name_of)
def test_the_python_examples(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = "\n".join(blocks(path, "pycon"))
    test = doctest.DocTestParser().get_doctest(examples, {}, path.name, None, 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, attempted = doctest.DocTestRunner(optionflags=flags).run(test)
    assert attempted and not failed


@pytest.mark.parametrize("example", blocks(DOCS / "reference.md", "console"))
def test_the_command_line_examples(example, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    command, _, shown = example.partition("\n")
    main(shlex.split(command)[2:])
    assert doctest.OutputChecker().check_output(shown, capsys.readouterr().out, doctest.ELLIPSIS)


def test_the_example_lesson(tmp_path):
    (tmp_path / "course.toml").write_text(*blocks(DOCS / "teaching.md", "toml"))
    [lesson] = read_lessons(tmp_path / "course.toml")
    link = lesson.experiments[0].link
    assert viz.load(link["tokenizer"]).trace(link["text"]).tokens[-1] == "Ġthe"


@pytest.mark.parametrize("path", sorted(MANUAL), ids=name_of)
def test_links_lead_to_a_file_and_a_heading(path):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", MANUAL[path]):
        file = (path.parent / target).resolve() if target else path
        assert file.is_file(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", MANUAL[file], re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_every_link_parameter_is_listed():
    options = (
        each for page in PAGES for each in declared(import_module(f"viz.pages.{page}").Options)
    )
    linked = {each.param for each in options if each.rules.linked}
    assert {
        name for name in linked if f"`{name}`" not in MANUAL[DOCS / "reference/links.md"]
    } == set()


@pytest.mark.parametrize("subject", ["chat", "checkup"])
def test_every_rule_is_listed(subject):
    files = (ROOT / "viz" / "analysis" / subject).rglob("*.py")
    rules = {
        rule for file in files for rule in re.findall(r'rule="(\w+)"', file.read_text("utf-8"))
    }
    listed = MANUAL[DOCS / "reference" / f"{subject}.md"]
    assert len(rules) > 20
    assert {rule for rule in rules if f"`{rule}`" not in listed} == set()
