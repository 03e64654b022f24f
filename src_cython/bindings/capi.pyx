"""The functions of libgevcore, for Python extensions that do not link with it.

Cython code reaches them with `cimport`, and C code through gevcore.h. Python cannot call them.
"""

from cpython.pycapsule cimport PyCapsule_New

from gevcore._dispatch import address_of as _address_of

include "generated/capi.pxi"

for _k, _name in enumerate(_NAMES):
    (<size_t*>&table.gamma_upper)[<int>_k] = _address_of(_name)
_C_API = PyCapsule_New(&table, "gevcore.capi._C_API", NULL)
