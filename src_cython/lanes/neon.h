/* The lane primitives for NEON, which every arm64 processor has. scalar.h defines what each one
   means. */
#include <arm_neon.h>

#define WIDTH BY_TYPE(2, 4)
#ifndef PARTS
#define PARTS 4
#endif
typedef BY_TYPE(float64x2_t, float32x4_t) vector;
typedef BY_TYPE(uint64x2_t, uint32x4_t) flags;

#define FLOATS(name) BY_TYPE(name##_f64, name##_f32)

#define v_splat FLOATS(vdupq_n)
#define v_load FLOATS(vld1q)
#define v_store FLOATS(vst1q)
#define v_negate(a) (-(a))
#define v_add(a, b) ((a) + (b))
#define v_sub(a, b) ((a) - (b))
#define v_mul(a, b) ((a) * (b))
#define v_div(a, b) ((a) / (b))
#define v_fma(a, b, c) FLOATS(vfmaq)(c, a, b)
#define v_sqrt FLOATS(vsqrtq)
/* NEON's own maximum and minimum differ from scalar.h's for NaN and for zeros of opposite sign. */
#define v_max(a, b) v_choose(v_less(b, a), a, b)
#define v_min(a, b) v_choose(v_less(a, b), a, b)
#define v_and(a, b) (vector)((flags)(a) & (flags)(b))
#define v_or(a, b) (vector)((flags)(a) | (flags)(b))
#define v_add_bits(a, b) (vector)((flags)(a) + (flags)(b))
#define v_shift_left(a, count) (vector)((flags)(a) << (count))
#define v_shift_right(a, count) (vector)((flags)(a) >> (count))
#define v_less FLOATS(vcltq)
#define v_less_equal FLOATS(vcleq)
#define v_equal FLOATS(vceqq)
#define v_choose FLOATS(vbslq)
#define v_keep v_and
#define v_clear(condition, a) v_and(~(condition), a)
#define f_and(a, b) ((a) & (b))
#define f_or(a, b) ((a) | (b))
#define f_not(a) (~(a))
#define f_any(a) vmaxvq_u32((uint32x4_t)(a))

PRIMITIVE vector v_lookup(const number *table, vector index) {
    flags entry = (flags)index & 7;
#if SINGLE
    /* A shuffle of bytes, in which lane j takes bytes 4 entry[j] to 4 entry[j] + 3. */
    uint8x16_t bytes = (uint8x16_t)(entry * 0x04040404 + 0x03020100);
    return (vector)vqtbl2q_u8(vld1q_u8_x2((const uint8_t *)table), bytes);
#else
    /* Two plain loads. A shuffle would tie up four registers for each table, and the spills that
       result take more instructions than it saves. */
    return vector{table[entry[0]], table[entry[1]]};
#endif
}
