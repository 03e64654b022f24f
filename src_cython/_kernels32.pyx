# A float32 module.

include "kernels.pxi"
include "generated/functions32.pxi"
