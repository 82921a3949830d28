"""View data made small, for a saved page. `lib/unpack.js` reads it."""

import base64
import json
import zlib


def packed(view: object) -> str:
    """Views repeat themselves so much that this makes a file about ten times smaller."""
    return base64.b64encode(
        zlib.compress(json.dumps(view, separators=(",", ":")).encode())
    ).decode()
