"""The guided tour's lessons. Each claim about a tokenizer has a test that runs it."""

from viz.analysis.tour.beyond_bpe import BEYOND_BPE
from viz.analysis.tour.bpe import BPE
from viz.analysis.tour.surprises import SURPRISES

PARTS = {
    "How text becomes tokens": BPE,
    "What follows from it": SURPRISES,
    "Beyond BPE": BEYOND_BPE,
}
LESSONS = {name: lesson for part in PARTS.values() for name, lesson in part.items()}
