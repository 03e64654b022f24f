# A float64 module: what float32 has, and then the kernels that need float64.

include "kernels.pxi"

include "special/gamma.pxi"
include "special/near_order.pxi"
include "special/far_order.pxi"
include "special/incomplete_gamma.pxi"
include "special/ei.pxi"

include "gev/entropy.pxi"
include "gev/derivatives.pxi"

include "losses/plan.pxi"
include "losses/minimum.pxi"

include "generated/functions64.pxi"

kernels.make_plan = make_plan
kernels.minimise = minimise
