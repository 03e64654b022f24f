# Declares core/float_mode.h, which saves, sets and restores the floating-point mode.

cdef extern from "core/float_mode.h" nogil:
    ctypedef struct float_mode:
        pass
    void enter_default_mode(float_mode* saved)
    void restore_mode(const float_mode* saved)
    void clear_flags()
    int met_subnormal()
