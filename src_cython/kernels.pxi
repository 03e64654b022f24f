# The kernels of both types, in the order of their layers. Each file uses only those above it.
# _kernels32.pyx and _kernels64.pyx include this file. setup.py translates each of those two once,
# and compiles the result for every instruction set.

from cpython.pycapsule cimport PyCapsule_New

from kernel_table cimport *

include "lanes/declarations.pxi"
include "tables/declarations.pxi"

include "elementary/real.pxi"
include "elementary/wide.pxi"
include "elementary/exp.pxi"
include "elementary/log.pxi"

include "special/remainder.pxi"

include "gev/transform.pxi"
include "gev/distribution.pxi"
include "gev/quantile.pxi"

include "losses/constants.pxi"
include "losses/link.pxi"
include "losses/far.pxi"
include "losses/sink.pxi"
include "generated/losses.pxi"

include "loops/operands.pxi"
include "loops/checks.pxi"
include "loops/block.pxi"
include "loops/element.pxi"
include "loops/batch.pxi"

cdef Kernels kernels
kernels.lanes = LANES
kernels.fill = fill
kernels.check_labels = check_labels
kernels.check_weights = check_weights
kernels.evaluate = evaluate
kernels.accumulate = accumulate
if LANES == 1:
    kernels.evaluate_element = evaluate_element

table = PyCapsule_New(&kernels, "gevcore.kernels", NULL)
