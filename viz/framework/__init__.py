"""What turns a browser's request into a page's view. Pages import these names."""

from viz.framework.context import Context
from viz.framework.downloads import Download, download
from viz.framework.options import option
from viz.framework.parts import Json
from viz.framework.runner import Pending
from viz.framework.texts import MAX_TEXT, check_length
from viz.framework.uploads import Upload

__all__ = [
    "MAX_TEXT",
    "Context",
    "Download",
    "Json",
    "Pending",
    "Upload",
    "check_length",
    "download",
    "option",
]
