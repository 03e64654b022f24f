"""The ranking kernels. gevcore.ranking checks their arguments, which they trust.

Queries of any length are flat arrays with `starts`, the n + 1 offsets at which they begin.
"""

include "ranking/heap.pxi"
include "ranking/sort.pxi"
include "ranking/positions.pxi"
include "ranking/least_squares.pxi"
include "ranking/precision.pxi"
include "ranking/pairwise.pxi"
include "ranking/grades.pxi"
include "ranking/graph.pxi"
