"""What the commands share in reading their arguments."""

import argparse
from collections.abc import Mapping, Sequence
from typing import NoReturn

from viz import loading
from viz.core.errors import TokenizerError, quote

TOKENIZER_HELP = "a bundled name, a file or folder, an OpenAI model or a Hub id"


class Parser(argparse.ArgumentParser):
    """Every command opens tokenizers, so each has `--assume`. `args.assume` is a dict."""

    def __init__(self, prog: str, description: str, epilog: str | None = None) -> None:
        formatter = argparse.RawDescriptionHelpFormatter if epilog else argparse.HelpFormatter
        super().__init__(prog, None, description, epilog, formatter_class=formatter)
        self.add_argument(
            "--assume",
            action=_Assume,
            default={},
            metavar="KEY=VALUE",
            help="settle something that a tokenizer's files leave open; may be repeated",
        )

    def error(self, message: str) -> NoReturn:
        raise TokenizerError(f"{message} (see `{self.prog} --help`)")


class _Assume(argparse.Action):
    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: object,
        option_string: str | None = None,
    ) -> None:
        key, equals, value = str(values).partition("=")
        if not (key and equals):
            parser.error(f"--assume takes KEY=VALUE, such as split=gpt2, not {quote(values)}")
        namespace.assume = namespace.assume | {key: value}


def load(source: str, notes: list[str], assume: Mapping[str, str]) -> loading.Loaded:
    """The tokenizer that an argument names. Its notes are printed after the command's result."""
    return load_all([source], notes, assume)[0]


def load_all(
    sources: Sequence[str], notes: list[str], assume: Mapping[str, str]
) -> list[loading.Loaded]:
    """Each of `assume` goes to those tokenizers whose files leave it open."""
    found = loading.load_each(sources, assume)
    for source, loaded in zip(sources, found, strict=True):
        notes += [f"{source}: {note}" for note in loaded.notes]
        guessed = [each for each in loaded.assumptions if each.options and not each.chosen]
        for each in guessed if loaded.warnings else ():
            notes.append(
                f"{source}: to settle that, give --assume {each.key}={'|'.join(each.options)}"
            )
    return found
