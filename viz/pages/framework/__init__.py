"""What turns a browser's request into a page's view. Pages import these names."""

from viz.pages.framework.context import Context
from viz.pages.framework.downloads import Download, download
from viz.pages.framework.jobs import Pending
from viz.pages.framework.options import option
from viz.pages.framework.parts import Json
from viz.pages.framework.texts import MAX_TEXT, check_length
from viz.pages.framework.uploads import Upload
from viz.pages.framework.workers import Progress

__all__ = [
    "MAX_TEXT",
    "Context",
    "Download",
    "Json",
    "Pending",
    "Progress",
    "Upload",
    "check_length",
    "download",
    "option",
]
