/* The widest vectors that need no check of the processor. The choice is the preprocessor's, since
   a universal build for macOS compiles one command for two processors. */
#ifndef __GNUC__
/* MSVC has no vector extension, so four scalars go together. */
#define PARTS 4
#include "scalar.h"
#elif defined(__aarch64__) && defined(__AARCH64EL__)
#include "neon.h"
#else
#include "portable.h"
#endif
