"""The Train page's presets, trained without the page."""

from dataclasses import replace

from viz.analysis.training.presets import PRESETS
from viz.analysis.training.setups import Source, read_source, train_setup
from viz.loading import load


def train_preset(name, **changes):
    preset = PRESETS[name]
    setup = replace(preset.setup, **changes)
    base = load(preset.base) if preset.base and setup.model == "bpe" else None
    return train_setup(setup, read_source(Source(preset.corpus), setup.form), base)
