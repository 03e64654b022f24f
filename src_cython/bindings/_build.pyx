"""What gevcore._dispatch needs to choose a build, and the floating-point mode for Python code.

A build is a set of four compiled modules of kernels; see Build in kernel_table.pxd.
"""

from cpython.mem cimport PyMem_Malloc
from cpython.pycapsule cimport PyCapsule_GetPointer, PyCapsule_New

from float_mode cimport enter_default_mode, float_mode, restore_mode
from kernel_table cimport Build, Kernels

cdef extern from "bindings/cpu.h":
    int x86_level()


def level():
    """The x86-64 microarchitecture level: 4 with AVX-512, 3 with AVX2 and FMA, and else 0."""
    return x86_level()


def assemble(vector, scalar):
    """Return a capsule that holds a build. Its memory is never freed.

    `vector` and `scalar` are each a pair of kernel modules: the float64 one, then the float32 one.
    """
    cdef Build* build = <Build*>PyMem_Malloc(sizeof(Build))
    if build == NULL:
        raise MemoryError
    for k in range(2):
        build.vector[k] = <Kernels*>PyCapsule_GetPointer(vector[k].table, "gevcore.kernels")
        build.scalar[k] = <Kernels*>PyCapsule_GetPointer(scalar[k].table, "gevcore.kernels")
    return PyCapsule_New(build, "gevcore.build", NULL)


cdef class DefaultMode:
    """Within `with DefaultMode():`, this thread rounds to nearest and keeps subnormal numbers."""

    cdef float_mode saved

    def __enter__(self):
        enter_default_mode(&self.saved)

    def __exit__(self, *_):
        restore_mode(&self.saved)
