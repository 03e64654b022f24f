# The core, which is the library libgevcore. It chooses a build, checks arguments, sets the
# floating-point mode and calls the kernels. Nothing here may use Python: see build_core.py.

include "core/declarations.pxi"
include "core/apply.pxi"
include "core/losses.pxi"
include "core/columns.pxi"
include "core/strided.pxi"
include "core/fit.pxi"
include "core/start.pxi"
include "core/exports.pxi"
include "generated/exports.pxi"
