# The canonical loss: the Fenchel-Young loss at a score clipped to the support.


cdef inline void canonical_formula(
    const number* c, real theta, const Link* link, const Sink* sink
) noexcept nogil:
    emit_fenchel_young(True, c, theta, link, sink)
