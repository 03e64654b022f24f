"""The ranking kernels. They do not check their arguments; gevcore.ranking has already done so.

A batch has n queries, and a query has r items. Where queries may differ in length, the arrays are
flat, and `starts` holds n + 1 offsets: query q runs from starts[q] up to starts[q + 1].
"""

include "ranking/heap.pxi"
include "ranking/sort.pxi"
include "ranking/positions.pxi"
include "ranking/least_squares.pxi"
include "ranking/precision.pxi"
include "ranking/pairwise.pxi"
include "ranking/grades.pxi"
include "ranking/graph.pxi"
