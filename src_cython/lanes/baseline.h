/* Chooses the lane primitives of the baseline build: the widest vectors that can be used without
   checking the processor at run time. The preprocessor chooses, not setup.py, because a universal
   build for macOS compiles for two architectures with one command. */
#ifndef __GNUC__
/* MSVC has no vector extension, so a `real` is four scalars. */
#define PARTS 4
#include "scalar.h"
#elif defined(__aarch64__) && defined(__AARCH64EL__)
#include "neon.h"
#else
#include "portable.h"
#endif
