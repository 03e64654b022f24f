# What a loss's formula reads from its plan: an array `c` in the scores' type.

cdef enum:
    # 1/(1 - xi) - Omega(1), then the series P, then the fraction's D and N. These follow them.
    XI = PLAN_COEFFICIENTS
    LIFTED_XI
    LIMIT_XI  # a shape with the same limits at infinite scores, which float32 holds exactly
    RATE  # -1/xi; 0 if xi is so small that u is theta wherever t is in reach
    NU  # 1 + xi
    FAR_NU
    GAP  # 1 - xi
    INVERSE_GAP
    FULL_ENTROPY
    CROSSOVER  # the t at which the series hands over to the fraction
    EDGE  # -1/xi, rounded away from the support
    LOWER_END  # the edge if the support has such an end, and else NaN
    UPPER_END
    OUTSIDE_LOG_T
    REACH  # the |u| beyond which a lane is far
    LEFT_REACH  # the largest log t that the loss needs
    FAR_LEFT  # the log t beyond which some output needs a far lane
    # The t from which F is taken for 0, since the output of that order is about to be subnormal.
    VALUE_CUT
    GRADIENT_CUT
    HESSIAN_CUT


cdef inline int series_terms(bint single) noexcept nogil:
    return LOSS_SERIES_TERMS_32 if single else LOSS_SERIES_TERMS_64


cdef inline int fraction_degree(bint single) noexcept nogil:
    return LOSS_DEGREE_32 if single else LOSS_DEGREE_64


cdef inline int lift_for(int mantissa_bits) noexcept nogil:
    # A factor 2^lift keeps F from underflowing before a power of z restores it.
    return 2 * mantissa_bits + 2


cdef inline const number* constants_of(const LossPlan* plan) noexcept nogil:
    return <const number*>plan.constants32 if SINGLE else <const number*>plan.constants64
