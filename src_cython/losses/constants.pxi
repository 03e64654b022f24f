# The layout of the array `c` of constants that a loss's formula reads. plan.pxi fills the array,
# and link.pxi explains the terms "far", "lifted" and "cut". `c` has the type of the scores.

cdef enum:
    # c[0] is 1/(1 - xi) - Omega(1). Next come the coefficients of the series P, and then those of
    # the rational function's denominator D and numerator N (see fenchel_young.pxi). The named
    # entries follow, from index PLAN_COEFFICIENTS.
    XI = PLAN_COEFFICIENTS
    LIFTED_XI  # xi 2^lift
    LIMIT_XI  # stands in for xi at infinite scores: it has the same limits, and is exact in float32
    RATE  # -1/xi; or 0 if xi is so small that u = theta in every lane that is not far
    NU  # 1 + xi
    FAR_NU  # 1 + xi for far lanes; plan.pxi says how it differs from NU
    GAP  # 1 - xi
    INVERSE_GAP  # 1/(1 - xi)
    FULL_ENTROPY  # Omega(1)
    CROSSOVER  # the series is used up to this t, and the rational function above it
    EDGE  # the finite end of the support, -1/xi, rounded away from the support
    LOWER_END  # EDGE if xi > 0, and otherwise NaN, so that every comparison with it is false
    UPPER_END  # EDGE if xi < 0, and otherwise NaN
    OUTSIDE_LOG_T  # log t outside the support: inf if xi > 0, and otherwise -inf
    OUTSIDE_T  # stands in for t there: exp(LEFT_REACH) if xi > 0, and otherwise 0
    REACH  # the |u| beyond which a lane is far
    LEFT_REACH  # the largest log t that the loss needs; a larger one is clipped to this
    FAR_LEFT  # above this log t, at least one output needs the far branch
    # The cut for each output. Above this t, F is replaced by 0, because the output would soon be
    # subnormal.
    VALUE_CUT
    GRADIENT_CUT
    HESSIAN_CUT


cdef inline int series_terms(bint single) noexcept nogil:
    return LOSS_SERIES_TERMS_32 if single else LOSS_SERIES_TERMS_64


cdef inline int fraction_degree(bint single) noexcept nogil:
    return LOSS_DEGREE_32 if single else LOSS_DEGREE_64


cdef inline int lift_for(int mantissa_bits) noexcept nogil:
    # The lift. F is multiplied by 2^lift so that it does not underflow before a power of z has
    # brought it back into range.
    return 2 * mantissa_bits + 2


cdef inline const number* constants_of(const LossPlan* plan) noexcept nogil:
    return <const number*>plan.constants32 if SINGLE else <const number*>plan.constants64
