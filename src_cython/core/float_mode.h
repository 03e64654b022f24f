/* Saves, sets and restores the floating-point mode and exception flags around a kernel.

   The kernels assume IEEE's default mode: round to nearest, and keep subnormal numbers. Another
   library may have changed it. The kernels also raise flags in lanes whose results they discard,
   and NumPy would turn those flags into warnings. So the core enters the default mode before each
   kernel, and afterwards restores the caller's mode and flags. Only the inexact flag may be left
   set. */
#if defined(__x86_64__) || defined(_M_X64)

/* Only the SSE register MXCSR matters, as the kernels use no x87 instruction. <fenv.h> is slower,
   because it handles the x87 state too. */
#include <xmmintrin.h>
typedef unsigned float_mode;
enum { DEFAULT_MODE = 0x1F80, ALL_FLAGS = 0x3F, INEXACT_FLAG = 0x20, DENORMAL_FLAG = 0x02 };
static inline void enter_default_mode(float_mode *saved) {
    *saved = _mm_getcsr();
    if ((*saved & ~ALL_FLAGS) != DEFAULT_MODE) _mm_setcsr(DEFAULT_MODE | INEXACT_FLAG);
}
static inline void restore_mode(const float_mode *saved) {
    if ((_mm_getcsr() ^ *saved) & ~INEXACT_FLAG) _mm_setcsr(*saved | INEXACT_FLAG);
}
#define HAS_DENORMAL_FLAG
static inline void clear_flags(void) { _mm_setcsr(_mm_getcsr() & ~ALL_FLAGS); }
static inline int met_subnormal(void) { return (_mm_getcsr() & DENORMAL_FLAG) != 0; }

#elif defined(__aarch64__) && defined(__GNUC__)

/* FPCR holds the mode, and FPSR the flags. Writing either may drain the pipeline, so each is
   written only if it has to change. */
#include <stdint.h>
#define read_register(name, value) __asm__ volatile("mrs %0, " name : "=r"(value) : : "memory")
#define write_register(name, value) __asm__ volatile("msr " name ", %0" : : "r"(value) : "memory")
typedef struct { uint64_t control, status; } float_mode;
enum { INEXACT_FLAG = 0x10 };
static inline void enter_default_mode(float_mode *saved) {
    read_register("fpcr", saved->control);
    read_register("fpsr", saved->status);
    if (saved->control) write_register("fpcr", (uint64_t)0);
}
static inline void restore_mode(const float_mode *saved) {
    uint64_t status;
    read_register("fpsr", status);
    if ((status ^ saved->status) & ~INEXACT_FLAG)
        write_register("fpsr", saved->status | INEXACT_FLAG);
    if (saved->control) write_register("fpcr", saved->control);
}

#else

#include <fenv.h>
typedef fenv_t float_mode;
static inline void enter_default_mode(float_mode *saved) {
    fegetenv(saved);
    fesetenv(FE_DFL_ENV);
}
static inline void restore_mode(const float_mode *saved) { fesetenv(saved); }

#endif

#ifndef HAS_DENORMAL_FLAG
static inline void clear_flags(void) {}
static inline int met_subnormal(void) { return -1; }
#endif
