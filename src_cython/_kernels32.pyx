# A float32 module.

include "kernels.pxi"
include "generated/functions32.pxi"


cdef void describe "describe"(void* table) noexcept nogil:
    # The module's one entry point, which fills in its Kernels.
    cdef Kernels* kernels = <Kernels*>table
    describe_losses(kernels)
    describe_functions(kernels)
