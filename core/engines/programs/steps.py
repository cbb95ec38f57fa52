"""How a rule's program is written down for the kernels.

A step is a row of eight numbers: its opcode, a plane, and where its three inputs and its three
outputs begin among the registers. An input that begins one early or late is read in the row above
or below. A WALK has too many inputs for that: it calls the code whose address stands for its plane.
"""

import numpy as np
from numpy.typing import NDArray

GATHER, ADD, ADD_WITH_HALO, SELECT, STORE, WALK = range(1, 7)
REGISTER = 72
"""Rows from one register to the next."""
Table = NDArray[np.int64]
