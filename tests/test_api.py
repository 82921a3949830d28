import subprocess
import sys

import pytest

import viz
from tests.serving import ROOT


def test_importing_viz_loads_nothing_heavy():
    code = "import sys, viz; viz.load('tiny-bpe').trace('a'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "viz.api" in loaded
    assert not {"streamlit", "pandas", "huggingface_hub", "plotly", "tokenizers"} & set(loaded)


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
