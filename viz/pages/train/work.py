"""Asking for the Train page's slow work, on behalf of its view or an action."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from viz.analysis.corpus import Columns
from viz.framework import Context
from viz.pages.train import jobs
from viz.pages.train.options import Options, plan_of
from viz.render.train.results import Sizes

T = TypeVar("T")

_TRACES_PER_TRAINING = 16  # training on a short text takes about as long as this many traces of it
_QUICK_RUN_BYTES = 2**20


class Work:
    """Making one reads an upload, and so raises Pending until that is done."""

    def __init__(self, options: Options, context: Context) -> None:
        self._options, self._context = options, context
        self.plan = plan = plan_of(options)
        self.setup, self.reading = plan.setup, None
        self._source: tuple[object, str, Columns] = (plan.corpus, "", Columns())
        if options.file:
            columns = Columns.from_options(
                options.columns, options.group_column, options.header, options.only_group
            )
            self._source = (context.upload(options.file), options.file_name, columns)
            form, self.reading = context.run(
                "Reading the corpus", jobs.read_upload, *self._source, options.form
            )
            self.setup = replace(plan.setup, form=form)

    def trained(self) -> jobs.Trained | str:
        return self._train("Training", jobs.trained)

    def sizes(self, sentence: str, keep: str) -> Sizes:
        return self._train("Measuring", jobs.sizes, sentence, keep)

    def reviewed(self) -> jobs.Reviewed | str:
        arguments = (self.setup, self._source, self._options.check)
        return self._context.run("Checking the merges", jobs.reviewed, *arguments)

    def _train(self, label: str, function: Callable[..., T], *texts: str) -> T:
        """A toy corpus is trained on at once, so that the page keeps up with typing."""
        base = self._context.tokenizer(self.plan.base) if self.plan.base else None
        characters = _TRACES_PER_TRAINING * sum(map(len, (self.plan.corpus, *texts)))
        return self._context.run(
            label,
            function,
            self.setup,
            self._source,
            base,
            *texts,
            characters=None if base or self._options.file else characters,
            memory=_QUICK_RUN_BYTES,
        )
