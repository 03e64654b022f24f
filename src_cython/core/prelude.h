/* Takes the place of Python.h and of Cython's preamble, for the code that build_core.py cuts out of
   Cython's output. */
#include <math.h>
#include <stddef.h>

typedef ptrdiff_t Py_ssize_t;

#ifndef CYTHON_INLINE
#define CYTHON_INLINE inline
#endif
#define CYTHON_UNUSED [[maybe_unused]]
#define __PYX_EXTERN_C extern "C"

/* libgevcore.h puts this before each function. Every other name stays hidden. */
#ifdef _WIN32
#define GEVCORE_EXPORT __declspec(dllexport)
#else
#define GEVCORE_EXPORT __attribute__((visibility("default")))
#endif
