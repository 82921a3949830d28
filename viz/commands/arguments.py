"""What the commands share in reading their arguments."""

import argparse
from typing import NoReturn

from viz import loading
from viz.core.errors import TokenizerError

TOKENIZER_HELP = "a bundled name, a file or folder, an OpenAI model or a Hub id"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise TokenizerError(f"{message} (see `{self.prog} --help`)")


def load(source: str, notes: list[str]) -> loading.Loaded:
    """The tokenizer that an argument names. Its notes are printed after the command's result."""
    loaded = loading.load(source)
    notes += [f"{source}: {note}" for note in loaded.notes]
    return loaded
