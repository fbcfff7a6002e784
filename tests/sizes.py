"""The usual run is small, so that it is quick. `MJSTATS_FULL=1` runs the same checks at full size."""

import os

FULL = bool(os.environ.get("MJSTATS_FULL"))
