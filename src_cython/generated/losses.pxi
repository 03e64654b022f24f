# Written by src_cython/generate.py from gevcore/_catalogue.py. Do not edit.

include "losses/fenchel_young.pxi"
include "losses/canonical.pxi"
include "losses/log.pxi"


cdef inline bint takes_shape(Kind kind, double xi) noexcept nogil:
    if kind == FENCHEL_YOUNG_LOSS:
        return -2 <= xi < 1
    if kind == CANONICAL_LOSS:
        return -2 <= xi < 1
    if kind == LOG_LOSS:
        return -2 <= xi <= 2


cdef inline bint is_centred(Kind kind) noexcept nogil:
    if kind == FENCHEL_YOUNG_LOSS:
        return True
    if kind == CANONICAL_LOSS:
        return True
    if kind == LOG_LOSS:
        return False


cdef inline void formula(
    Kind kind, const number* c, real theta, const Link* link, const Sink* sink
) noexcept nogil:
    if kind == FENCHEL_YOUNG_LOSS:
        fenchel_young_formula(c, theta, link, sink)
    if kind == CANONICAL_LOSS:
        canonical_formula(c, theta, link, sink)
    if kind == LOG_LOSS:
        log_formula(c, theta, link, sink)


cdef void loss_block(
    const LossPlan* plan, const number* theta, const number* y, const SoftLabels* soft, number**
    outs, Py_ssize_t n
) noexcept nogil:
    if plan.kind == FENCHEL_YOUNG_LOSS:
        block_of(FENCHEL_YOUNG_LOSS, plan, theta, y, soft, outs, n)
    if plan.kind == CANONICAL_LOSS:
        block_of(CANONICAL_LOSS, plan, theta, y, soft, outs, n)
    if plan.kind == LOG_LOSS:
        block_of(LOG_LOSS, plan, theta, y, soft, outs, n)
