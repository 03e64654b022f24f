/* x86_level() returns the x86-64 microarchitecture level that this processor and its operating
   system support: 3 with AVX2 and FMA, 4 with AVX-512 too, and otherwise 0. */
#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))

#ifdef _MSC_VER
#include <immintrin.h>
#include <intrin.h>
#define cpuid(leaf, r) __cpuidex((int *)(r), (int)(leaf), 0)
#define saved_registers() ((unsigned)_xgetbv(0))
#else
#include <cpuid.h>
#define cpuid(leaf, r) __cpuid_count(leaf, 0, (r)[0], (r)[1], (r)[2], (r)[3])
static unsigned saved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

#define HAS_ALL(word, mask) (((word) & (mask)) == (mask))

static inline int x86_level(void) {
    unsigned top[4], basic[4], more[4], extended[4];
    cpuid(0, top);
    if (top[0] < 7) return 0;
    cpuid(1, basic);
    cpuid(7, more);
    cpuid(0x80000001u, extended);
    /* The four masks test, in order: SSE3, SSSE3, FMA, CX16, SSE4.1, SSE4.2, MOVBE, POPCNT,
       OSXSAVE, AVX and F16C; BMI1, AVX2 and BMI2; LAHF and LZCNT; and that the operating system
       saves the YMM registers. */
    if (!HAS_ALL(basic[2], 0x38D83201u) || !HAS_ALL(more[1], 0x128u)
        || !HAS_ALL(extended[2], 0x21u) || !HAS_ALL(saved_registers(), 0x6u))
        return 0;
    /* AVX-512 F, DQ, CD, BW and VL; and the system saves the mask and ZMM registers. */
    return HAS_ALL(more[1], 0xD0030000u) && HAS_ALL(saved_registers(), 0xE6u) ? 4 : 3;
}

#else
static inline int x86_level(void) { return 0; }
#endif
