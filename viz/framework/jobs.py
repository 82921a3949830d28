from viz.framework.runner import Kept as Kept
from viz.framework.runner import Work as Work
