import gc
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

from viz.loading import load
from viz.render.vocabulary import VocabularyViews
from viz.ui.per_tokenizer import PerTokenizer


def test_visitors_who_arrive_together_share_one_result():
    results, loaded = PerTokenizer(), load("tiny-bpe")

    def make():
        time.sleep(0.05)
        return object()

    with ThreadPoolExecutor(4) as visitors:
        assert len(set(visitors.map(lambda _: results.get(loaded, make), range(4)))) == 1


def test_a_result_is_forgotten_with_its_tokenizer():
    results, loaded = PerTokenizer(), load("tiny-bpe")
    pipeline = loaded.pipeline
    views = weakref.ref(results.get(loaded, lambda: VocabularyViews(pipeline)))
    assert views() is not None
    del loaded
    gc.collect()
    assert views() is None
