/* The lane primitives as 16-byte vectors in the vector extension of gcc and clang. The baseline
   build uses them on every processor but arm64. scalar.h defines what each one means. */

#define WIDTH BY_TYPE(2, 4)
#ifndef PARTS
#define PARTS 4
#endif
typedef number vector __attribute__((vector_size(16)));
typedef word flags __attribute__((vector_size(16)));

/* The vector whose lane j is f(j). */
#define BY_LANE(f) BY_TYPE((vector{f(0), f(1)}), (vector{f(0), f(1), f(2), f(3)}))

#define SAME(j) value
PRIMITIVE vector v_splat(number value) { return BY_LANE(SAME); }
PRIMITIVE vector v_load(const number *address) {
    vector a;
    memcpy(&a, address, sizeof a);
    return a;
}
PRIMITIVE void v_store(number *address, vector a) { memcpy(address, &a, sizeof a); }
#define FUSED(j) BY_TYPE(fma, fmaf)(a[j], b[j], c[j])
PRIMITIVE vector v_fma(vector a, vector b, vector c) { return BY_LANE(FUSED); }
#define ROOT(j) BY_TYPE(sqrt, sqrtf)(a[j])
PRIMITIVE vector v_sqrt(vector a) { return BY_LANE(ROOT); }
#define ENTRY(j) table[((flags)index)[j] & 7]
PRIMITIVE vector v_lookup(const number *table, vector index) { return BY_LANE(ENTRY); }

#define v_negate(a) (-(a))
#define v_add(a, b) ((a) + (b))
#define v_sub(a, b) ((a) - (b))
#define v_mul(a, b) ((a) * (b))
#define v_div(a, b) ((a) / (b))
#define v_and(a, b) (vector)((flags)(a) & (flags)(b))
#define v_or(a, b) (vector)((flags)(a) | (flags)(b))
#define v_add_bits(a, b) (vector)((flags)(a) + (flags)(b))
#define v_shift_left(a, count) (vector)((flags)(a) << (count))
#define v_shift_right(a, count) (vector)((flags)(a) >> (count))
#define v_choose(condition, a, b) (vector)(((flags)(a) & (condition)) | ((flags)(b) & ~(condition)))
#define v_keep v_and
#define v_clear(condition, a) v_and(~(condition), a)
#define f_and(a, b) ((a) & (b))
#define f_or(a, b) ((a) | (b))
#define f_not(a) (~(a))

#ifdef __SSE2__
/* gcc emits these SSE2 instructions only if they are written as intrinsics. */
#include <emmintrin.h>
#define FLOATS(name) BY_TYPE(_mm_##name##_pd, _mm_##name##_ps)
#define v_less(a, b) (flags) FLOATS(cmplt)(a, b)
#define v_less_equal(a, b) (flags) FLOATS(cmple)(a, b)
#define v_equal(a, b) (flags) FLOATS(cmpeq)(a, b)
#define v_max FLOATS(max)
#define v_min FLOATS(min)
#define f_any(a) FLOATS(movemask)((vector)(a))
#else
#define v_less(a, b) (flags)((a) < (b))
#define v_less_equal(a, b) (flags)((a) <= (b))
#define v_equal(a, b) (flags)((a) == (b))
#define v_max(a, b) v_choose(v_less(b, a), a, b)
#define v_min(a, b) v_choose(v_less(a, b), a, b)
#define f_any(a) ((a)[0] | (a)[1] | BY_TYPE(0, (a)[2] | (a)[3]))
#endif
