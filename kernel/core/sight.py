"""What the two kinds of sight share: `sight_slant` for real heights, `sight_terrace` for levels.

Here a hex is a slot of a raster, in which a line is the same shifts from any start. A game lists
the probes of each line, and says how high each slot stands. `lines` has a row for each line of a
fan: the shift to its end, its range, and where its `probes` start and stop. Each odd line is the
reverse of the one before it.
"""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Flags = NDArray[np.bool_]

NOTHING = -(1 << 18)
"""The height of what never blocks, and of the ground off the map."""
SKY = 1 << 18
"""The height of what always blocks. Times any range, it still fits in 32 bits."""
