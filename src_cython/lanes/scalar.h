/* The lane primitives for a single element, in plain C++. The scalar modules use them for calls on
   one or two elements. They also define what each primitive means: the header of every instruction
   set must give the same bits. */

#define WIDTH 1
#ifndef PARTS
#define PARTS 1
#endif
typedef number vector;
typedef bool flags;

PRIMITIVE word as_word(vector a) {
    word bits;
    memcpy(&bits, &a, sizeof bits);
    return bits;
}

#ifdef __GNUC__
/* Bit operations are done in a vector register, because moving a float to an integer register and
   back is slow. */
typedef number floats __attribute__((vector_size(16)));
typedef word words __attribute__((vector_size(16)));
#define as_words(a) ((words)floats{a})
#define as_floats(bits) (((floats)(bits))[0])
#else
#define as_words as_word
PRIMITIVE vector as_floats(word bits) {
    vector a;
    memcpy(&a, &bits, sizeof a);
    return a;
}
#endif

#define v_splat(value) (value)
#define v_load(address) (*(address))
#define v_store(address, a) (*(address) = (a))
#define v_negate(a) (-(a))
#define v_add(a, b) ((a) + (b))
#define v_sub(a, b) ((a) - (b))
#define v_mul(a, b) ((a) * (b))
#define v_div(a, b) ((a) / (b))
#define v_fma BY_TYPE(fma, fmaf)
#define v_sqrt BY_TYPE(sqrt, sqrtf)
#define v_max(a, b) v_choose((a) > (b), a, b) /* b, if either is NaN */
#define v_min(a, b) v_choose((a) < (b), a, b)
#define v_and(a, b) as_floats(as_words(a) & as_words(b))
#define v_or(a, b) as_floats(as_words(a) | as_words(b))
#define v_add_bits(a, b) as_floats(as_words(a) + as_words(b))
#define v_shift_left(a, count) as_floats(as_words(a) << (count))
#define v_shift_right(a, count) as_floats(as_words(a) >> (count))
#define v_lookup(table, index) ((table)[as_word(index) & 7])
#define v_less(a, b) ((a) < (b))
#define v_less_equal(a, b) ((a) <= (b))
#define v_equal(a, b) ((a) == (b))
PRIMITIVE vector v_choose(flags condition, vector a, vector b) { return condition ? a : b; }
#define v_keep(condition, a) v_choose(condition, a, 0)
#define v_clear(condition, a) v_choose(condition, 0, a)
#define f_and(a, b) (bool)((a) & (b))
#define f_or(a, b) (bool)((a) | (b))
#define f_not(a) (!(a))
#define f_any(a) (a) /* nonzero if any lane is true */
