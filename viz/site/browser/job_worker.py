"""The worker that does slow work, one call at a time."""

import io

from viz.site.browser import bridge
from viz.workers.calls import run_call

bridge.set_up()


def run(call: bridge.Buffer) -> None:
    """The result goes back as news, after the progress."""
    run_call(io.BytesIO(call.to_bytes()), bridge.tell)
