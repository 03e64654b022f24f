/* Written by generate.py. Do not edit. */
static const double LN2 = 0x1.62e42fefa39efp-1;

#if SINGLE

/* log 2 in two words. (k + j/8) LN2_HIGH is exact for every exponent k. */
static const double LN2_HIGH = 0x1.62ep-1;
static const double LN2_LOW = 0x1.0bfbe8e7bcd5ep-15;

/* The bits of 2^(j/8), with j subtracted from the top three bits of the mantissa. from_steps
   adds j back when it shifts n into the exponent. */
static const float EXP_STEPS[8] = {
    0x1p+0f, 0x1.f72b84p-1f, 0x1.f06fep-1f, 0x1.ebfdaep-1f, 0x1.ea09e6p-1f, 0x1.eace54p-1f,
    0x1.ee89fap-1f, 0x1.f5818ep-1f
};

/* The relative error of each 2^(j/8), once rounded. */
static const float EXP_STEP_ERRORS[8] = {
    0x0p+0f, -0x1.9c0c22p-27f, 0x1.125002p-25f, -0x1.0a355p-25f, 0x1.26055cp-26f, 0x1.67a1cap-28f,
    -0x1.f9c304p-27f, -0x1.a5217cp-28f
};

/* log(1 + j/8) - (j/8) log 2: in one word, and then split as log 2 is. */
static const float LOG_STEPS[8] = {
    0x0p+0f, 0x1.fe311cp-6f, 0x1.986d32p-5f, 0x1.df6cc2p-5f, 0x1.e27076p-5f, 0x1.ac5ddp-5f,
    0x1.45ad2p-5f, 0x1.6a2a92p-6f
};
static const float LOG_STEPS_HIGH[8] = {
    0x0p+0f, 0x1.fep-6f, 0x1.988p-5f, 0x1.df8p-5f, 0x1.e28p-5f, 0x1.ac4p-5f, 0x1.45cp-5f, 0x1.6ap-6f
};
static const float LOG_STEPS_LOW[8] = {
    0x0p+0f, 0x1.88de62p-17f, -0x1.2cdd7ep-17f, -0x1.33e8fap-17f, -0x1.f123aap-18f, 0x1.dd07b2p-17f,
    -0x1.2e0cb6p-17f, 0x1.5492b8p-17f
};

/* (exp(r) - 1 - r)/r^2 on [-0.04333, 0.04333], constant first. Relative error 2.9 eps. */
#define EXP_TERMS 3
static const float EXP[3] = {
    0x1p-1f, 0x1.555b7cp-3f, 0x1.55597p-5f
};

/* (2 atanh(s/2) - s)/s^3 in s^2 on [0, 0.003674], constant first. Relative error 0.38 eps. */
#define LOG_TERMS 2
static const float LOG[2] = {
    0x1.555554p-4f, 0x1.99de7p-7f
};

/* (t/(1 - exp(-t)) - 1 - t/2)/t^2 in t^2 on [0, 4], constant first. Relative error 0.083 eps. */
#define BERNOULLI_TERMS 5
static const float BERNOULLI[5] = {
    0x1.555556p-4f, -0x1.6c161p-10f, 0x1.1539a8p-15f, -0x1.b3c742p-21f, 0x1.190248p-26f
};

#else

/* log 2 in two words. (k + j/8) LN2_HIGH is exact for every exponent k. */
static const double LN2_HIGH = 0x1.62e42fefa4p-1;
static const double LN2_LOW = -0x1.8432a1b0e2634p-43;

/* The bits of 2^(j/8), with j subtracted from the top three bits of the mantissa. from_steps
   adds j back when it shifts n into the exponent. */
static const double EXP_STEPS[8] = {
    0x1p+0, 0x1.f72b83c7d517bp-1, 0x1.f06fe0a31b715p-1, 0x1.ebfdad5362a27p-1, 0x1.ea09e667f3bcdp-1,
    0x1.eace5422aa0dbp-1, 0x1.ee89f995ad3adp-1, 0x1.f5818dcfba487p-1
};

/* The relative error of each 2^(j/8), once rounded. */
static const double EXP_STEP_ERRORS[8] = {
    0x0p+0, -0x1.01b15eaa59348p-55, 0x1.34d754db0abb6p-55, 0x1.690cebb7aafbp-56,
    -0x1.3b3efbf5e2228p-54, 0x1.db72fc1f0eab4p-55, 0x1.c1a7792cb3387p-55, 0x1.4a385a63d07a7p-56
};

/* log(1 + j/8) - (j/8) log 2: in one word, and then split as log 2 is. */
static const double LOG_STEPS[8] = {
    0x0p+0, 0x1.fe311bcc2e3dbp-6, 0x1.986d3228180cap-5, 0x1.df6cc17059a79p-5, 0x1.e27076e2af2e6p-5,
    0x1.ac5dd07b1f40ep-5, 0x1.45ad1f34955cdp-5, 0x1.6a2a9256fffa3p-6
};
static const double LOG_STEPS_HIGH[8] = {
    0x0p+0, 0x1.fe311bcc3p-6, 0x1.986d322818p-5, 0x1.df6cc17058p-5, 0x1.e27076e2bp-5,
    0x1.ac5dd07b2p-5, 0x1.45ad1f3498p-5, 0x1.6a2a9257p-6
};
static const double LOG_STEPS_LOW[8] = {
    0x0p+0, -0x1.c252e3ad1da44p-46, 0x1.93b564dd44p-50, 0x1.a78a7846ef6e8p-45,
    -0x1.a342c2af0003cp-46, -0x1.7e4f7b07e2fcap-46, -0x1.51951749d9713p-44, -0x1.7532ac1258203p-52
};

/* (exp(r) - 1 - r)/r^2 on [-0.04333, 0.04333], constant first. Relative error 47 eps. */
#define EXP_TERMS 6
static const double EXP[6] = {
    0x1.000000000002ep-1, 0x1.555555555556ap-3, 0x1.5555554e930a5p-5, 0x1.1111110e100d4p-7,
    0x1.6c1b7169e7abap-10, 0x1.a01e2c47a96c9p-13
};

/* (2 atanh(s/2) - s)/s^3 in s^2 on [0, 0.003674], constant first. Relative error 6.8 eps. */
#define LOG_TERMS 4
static const double LOG[4] = {
    0x1.555555555554cp-4, 0x1.9999999a34beep-7, 0x1.24923c41f1acdp-9, 0x1.c7cbbe73248f1p-12
};

/* (t/(1 - exp(-t)) - 1 - t/2)/t^2 in t^2 on [0, 4], constant first. Relative error 0.36 eps. */
#define BERNOULLI_TERMS 10
static const double BERNOULLI[10] = {
    0x1.5555555555555p-4, -0x1.6c16c16c165ffp-10, 0x1.1566abbfac8c9p-15, -0x1.bbd778e249484p-21,
    0x1.66a8e229ce8ep-26, -0x1.227e684966743p-31, 0x1.d692bac79eb96p-37, -0x1.7a5eaeb7336c1p-42,
    0x1.1dfc901efefdbp-47, -0x1.33ba01ebee7f6p-53
};

#endif
