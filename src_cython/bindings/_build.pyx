"""Finds the core's builds for gevcore._dispatch, and sets the floating-point mode for Python code.

A build is a set of four compiled modules of kernels; see Build in core_table.pxd.
"""

from cpython.pycapsule cimport PyCapsule_New

from core_table cimport Core, Plan
from float_mode cimport enter_default_mode, float_mode, restore_mode

ctypedef Plan* (*PlanNew)(int kind, double xi) noexcept nogil
ctypedef void (*PlanFree)(Plan* plan) noexcept nogil


def builds(size_t plan_new, size_t plan_free):
    """A capsule for each build that this processor can run, by name, fastest first.

    The arguments are the addresses of gevcore_plan_new and gevcore_plan_free. The library exports
    only its public functions, so the way to its private table is through a plan.
    """
    cdef Plan* plan = (<PlanNew>plan_new)(0, 0)
    if plan == NULL:
        raise ImportError("gevcore was compiled with no build that this processor can run")
    cdef const Core* core = plan.build.core
    (<PlanFree>plan_free)(plan)
    return {
        core.builds[k].name.decode(): PyCapsule_New(<void*>&core.builds[k], "gevcore.build", NULL)
        for k in range(core.build_count)
    }


cdef class DefaultMode:
    """Within `with DefaultMode():`, this thread rounds to nearest and keeps subnormal numbers."""

    cdef float_mode saved

    def __enter__(self):
        enter_default_mode(&self.saved)

    def __exit__(self, *_):
        restore_mode(&self.saved)
