"""What the processor supports, a build made of its modules, and the floating-point mode."""

from cpython.mem cimport PyMem_Malloc
from cpython.pycapsule cimport PyCapsule_GetPointer, PyCapsule_New

from float_mode cimport enter_default_mode, float_mode, restore_mode
from kernel_table cimport Build, Kernels

cdef extern from "bindings/cpu.h":
    int x86_level()


def level():
    """The x86-64 microarchitecture level: 4, 3, or 0 for anything else."""
    return x86_level()


def assemble(vector, scalar):
    """A build, for the life of the process, from two pairs of modules: float64 and float32."""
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
