/* The lane primitives for AVX2 with FMA. scalar.h defines what each one means. */
#include <immintrin.h>

#define WIDTH BY_TYPE(4, 8)
#ifndef PARTS
#define PARTS 4
#endif
typedef BY_TYPE(__m256d, __m256) vector;
typedef vector flags;

#define FLOATS(name) BY_TYPE(_mm256_##name##_pd, _mm256_##name##_ps)
#define WORDS(name) BY_TYPE(_mm256_##name##_epi64, _mm256_##name##_epi32)
#define as_words BY_TYPE(_mm256_castpd_si256, _mm256_castps_si256)
#define as_floats FLOATS(castsi256)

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
#define v_less(a, b) FLOATS(cmp)(a, b, _CMP_LT_OQ)
#define v_less_equal(a, b) FLOATS(cmp)(a, b, _CMP_LE_OQ)
#define v_equal(a, b) FLOATS(cmp)(a, b, _CMP_EQ_OQ)
#define v_choose(condition, a, b) FLOATS(blendv)(b, a, condition)
#define v_keep v_and
#define v_clear FLOATS(andnot)
#define f_and v_and
#define f_or v_or
#define f_not(a) FLOATS(xor)(a, as_floats(_mm256_set1_epi32(-1)))
#define f_any FLOATS(movemask)

#ifdef __GNUC__
#define v_negate(a) (-(a)) /* the compiler can fold this form into a multiply-add */
#else
#define v_negate(a) FLOATS(xor)(a, v_splat(-0.0f))
#endif

PRIMITIVE vector v_lookup(const number *table, vector index) {
#if SINGLE
    return _mm256_permutevar8x32_ps(v_load(table), as_words(index));
#else
    /* AVX2 can permute only 32-bit elements by a variable index. So the low and the high halves of
       the eight doubles are looked up separately, and then interleaved. */
    __m256 first = _mm256_castpd_ps(v_load(table)), second = _mm256_castpd_ps(v_load(table + 4));
    __m256 lows = _mm256_shuffle_ps(first, second, 0x88);
    __m256 highs = _mm256_shuffle_ps(first, second, 0xDD);
    __m256i twice = _mm256_shuffle_epi32(as_words(index), 0xA0);
    lows = _mm256_castpd_ps(_mm256_permute4x64_pd(_mm256_castps_pd(lows), 0xD8));
    highs = _mm256_castpd_ps(_mm256_permute4x64_pd(_mm256_castps_pd(highs), 0xD8));
    return _mm256_castps_pd(_mm256_blend_ps(
        _mm256_permutevar8x32_ps(lows, twice), _mm256_permutevar8x32_ps(highs, twice), 0xAA));
#endif
}
