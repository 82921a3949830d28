import doctest
import re
import shlex
import subprocess
import sys

import pytest

import viz
from tests.serving import ROOT
from viz.cli import main

REFERENCE = (ROOT / "docs" / "reference.md").read_text("utf-8")


def test_importing_viz_loads_nothing_heavy():
    code = "import sys, viz; viz.load('tiny-bpe').trace('a'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "viz.api" in loaded
    assert not {"streamlit", "pandas", "huggingface_hub", "plotly", "tokenizers"} & set(loaded)


@pytest.mark.parametrize("path", ["README.md", "docs/reference.md"])
def test_the_python_examples(path):
    examples = "\n".join(
        re.findall(r"```pycon\n(.*?)```", (ROOT / path).read_text("utf-8"), re.DOTALL)
    )
    test = doctest.DocTestParser().get_doctest(examples, {}, path, path, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted and not failed


@pytest.mark.parametrize(
    ("command", "shown"), re.findall(r"```console\n\$ (.*?)\n(.*?)```", REFERENCE, re.DOTALL)
)
def test_the_command_line_examples(command, shown, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    main(shlex.split(command)[1:])
    assert doctest.OutputChecker().check_output(shown, capsys.readouterr().out, doctest.ELLIPSIS)


@pytest.mark.parametrize(
    "call",
    [
        lambda: viz.load("quark-0.5m").decode("abc"),
        lambda: viz.load("quark-0.5m").decode(5),
        lambda: viz.load("quark-0.5m").decode([[1]]),
        lambda: viz.check(5),
        lambda: viz.compare([None], {"b": ["c"]}),
        lambda: viz.load("quark-0.5m").trace(b"bytes"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_refused(call):
    with pytest.raises(viz.TokenizerError):
        call()


def test_training_on_the_name_of_a_file_gets_a_warning():
    with pytest.warns(UserWarning, match="pass a pathlib.Path"):
        viz.extend(viz.load("quark-0.5m"), __file__, merges=1)
