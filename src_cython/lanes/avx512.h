/* The lane primitives for AVX-512 F and DQ. scalar.h defines what each one means. */
#include <immintrin.h>

#define WIDTH BY_TYPE(8, 16)
#ifndef PARTS
#define PARTS 4
#endif
typedef BY_TYPE(__m512d, __m512) vector;
typedef BY_TYPE(__mmask8, __mmask16) flags;

#define FLOATS(name) BY_TYPE(_mm512_##name##_pd, _mm512_##name##_ps)
#define WORDS(name) BY_TYPE(_mm512_##name##_epi64, _mm512_##name##_epi32)
#define MASKS(name) BY_TYPE(_k##name##_mask8, _k##name##_mask16)
#define as_words BY_TYPE(_mm512_castpd_si512, _mm512_castps_si512)
#define as_floats FLOATS(castsi512)
#define compare(a, b, how) opaque(BY_TYPE(_mm512_cmp_pd_mask, _mm512_cmp_ps_mask)(a, b, how))

/* gcc 12 assumes that a comparison clears the bits above its mask, even if it has spilled the mask
   to the stack as one byte. It then packs garbage into a `mask`. This hides the comparison. */
PRIMITIVE flags opaque(flags result) {
#if defined(__GNUC__) && !defined(__clang__)
    __asm__("" : "+k"(result));
#endif
    return result;
}

#define v_splat FLOATS(set1)
#define v_load FLOATS(loadu)
#define v_store FLOATS(storeu)
#define v_add FLOATS(add)
#define v_sub FLOATS(sub)
#define v_mul FLOATS(mul)
#define v_div FLOATS(div)
#define v_fma FLOATS(fmadd)
#define v_sqrt FLOATS(sqrt)
#define v_max FLOATS(max)
#define v_min FLOATS(min)
#define v_and FLOATS(and)
#define v_or FLOATS(or)
#define v_add_bits(a, b) as_floats(WORDS(add)(as_words(a), as_words(b)))
#define v_shift_left(a, count) as_floats(WORDS(slli)(as_words(a), count))
#define v_shift_right(a, count) as_floats(WORDS(srli)(as_words(a), count))
#define v_less(a, b) compare(a, b, _CMP_LT_OQ)
#define v_less_equal(a, b) compare(a, b, _CMP_LE_OQ)
#define v_equal(a, b) compare(a, b, _CMP_EQ_OQ)
#define v_choose(condition, a, b) FLOATS(mask_blend)(condition, b, a)
#define v_keep FLOATS(maskz_mov)
#define v_clear(condition, a) v_choose(condition, v_splat(0), a)
#define f_and MASKS(and)
#define f_or MASKS(or)
#define f_not MASKS(not)
#define f_any(a) (a)

#ifdef __GNUC__
#define v_negate(a) (-(a)) /* the compiler can fold this form into a multiply-add */
#else
#define v_negate(a) FLOATS(xor)(a, v_splat(-0.0f))
#endif

PRIMITIVE vector v_lookup(const number *table, vector index) {
    vector entries = BY_TYPE(v_load(table), _mm512_broadcast_f32x8(_mm256_loadu_ps(table)));
    return FLOATS(permutexvar)(as_words(index), entries);
}
