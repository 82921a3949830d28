from viz.framework.runner import Kept as Kept, Work as Work
