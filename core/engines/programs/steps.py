"""How a rule's program is written down for the kernels.

    GATHER          read a plane into three registers: western neighbours, cells, eastern ones
    ADD             a full adder, from three registers to their sum and their carry
    ADD_WITH_HALO   the same, for the rows just above and below the chunk too
    SELECT          the bits of the second input where the first is set, and elsewhere the third's
    STORE           make a register the next generation of a plane
    WALK            follow a rule file's decision diagram, cell by cell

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
