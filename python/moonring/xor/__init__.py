"""Linear algebra over GF(2), where adding is XOR.

    >>> from moonring import xor
    >>> xor.solve([[1, 1], [0, 1]], [1, 1]).solution
    [0, 1]
    >>> xor.subset([3, 5, 8], 6).indices
    [0, 1]

Wherever a matrix is wanted, any of these will do:

- A `Matrix`.
- A 2-D numpy array of any type and strides, or whatever `numpy.asarray` makes one of.
- A 1-D array of bits, which is one row.
- A scipy sparse matrix or array in any format. Duplicates are added, as scipy adds them. A large
  one stays sparse.
- Rows, each a sequence of entries, a str such as "0110", or a whole number whose bit i is column i.
- A path, or the text of a file in any format. A str is a text if it has a line break or only bits.

Every entry must equal 0 or 1, as in the command's files. True and 1.0 do. 2 and -1 are errors,
since more often than not they are mistakes: write `matrix % 2` where they are not.
"""

from ._algebra import (
    Echelon,
    Inverse,
    Solution,
    backend,
    echelon,
    inverse,
    kernel,
    product,
    rank,
    solve,
    transpose,
)
from ._decoder import Decoder, Decoding, SinterDecoder
from ._distance import Distance, distance
from ._files import Options
from ._matrix import Matrix, hstack, read, read_system, vstack
from ._subset import Basis, Subset, subset

__all__ = [
    "Basis",
    "Decoder",
    "Decoding",
    "Distance",
    "Echelon",
    "Inverse",
    "Matrix",
    "Options",
    "SinterDecoder",
    "Solution",
    "Subset",
    "backend",
    "distance",
    "echelon",
    "hstack",
    "inverse",
    "kernel",
    "product",
    "rank",
    "read",
    "read_system",
    "solve",
    "subset",
    "transpose",
    "vstack",
]
