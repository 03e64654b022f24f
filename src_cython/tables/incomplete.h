/* Written by generate.py. Do not edit. */

/* (-1)^k/k! from k = 0. Up to x = 1/4 the first SERIES_TERMS serve. */
#define SERIES_TERMS 13
#define TAYLOR_TERMS 19
static const double TAYLOR[19] = {
    0x1p+0, -0x1p+0, 0x1p-1, -0x1.5555555555555p-3, 0x1.5555555555555p-5, -0x1.1111111111111p-7,
    0x1.6c16c16c16c17p-10, -0x1.a01a01a01a01ap-13, 0x1.a01a01a01a01ap-16, -0x1.71de3a556c734p-19,
    0x1.27e4fb7789f5cp-22, -0x1.ae64567f544e4p-26, 0x1.1eed8eff8d898p-29, -0x1.6124613a86d09p-33,
    0x1.93974a8c07c9dp-37, -0x1.ae7f3e733b81fp-41, 0x1.ae7f3e733b81fp-45, -0x1.952c77030ad4ap-49,
    0x1.6827863b97d97p-53
};

/* Temme's c_0(eta), c_1(eta) and so on (DLMF 8.12.8), each with one term fewer than the last.
   The absolute error of the sum of c_k/a^k is 0.034 eps. */
static const double UNIFORM_START = 0x1.4p+4;
static const double UNIFORM_WIDTH = 0x1.3333333333333p-2;
#define UNIFORM_ORDERS 11
#define UNIFORM_TERMS 16
static const double UNIFORM[121] = {
    -0x1.5555555555555p-2, 0x1.5555555555557p-4, -0x1.e573ac901e56ep-7, 0x1.2f684bda109e6p-10,
    0x1.71de3a556e5eap-12, -0x1.76e06fea1e6c6p-13, 0x1.48c5892a6b4e6p-15, -0x1.2553788a3ac18p-19,
    -0x1.f1b2225e962a3p-20, 0x1.bd6e0a231f6cep-21, -0x1.7b634df3e1261p-23, 0x1.cb44f5f0fbde3p-28,
    0x1.61a75e85c3bd6p-27, -0x1.2a2b47f4b701fp-28, 0x1.d0ec81a259563p-31, -0x1.7b3f417580766p-35,
    -0x1.e573ac901e5cap-10, -0x1.c71c71c71c6fap-9, 0x1.5ac056b018b83p-9, -0x1.0394f6f0a1f77p-10,
    0x1.af834405522bfp-13, -0x1.af83381684fd9p-22, -0x1.2fa4a98a75514p-16, 0x1.00a9c2d457c7bp-17,
    -0x1.b0c0a0ee35583p-20, 0x1.41ce235f9dff9p-28, 0x1.286a5e5a75ef5p-23, -0x1.efadc3d435e77p-25,
    0x1.8ec377e7a2e01p-27, 0x1.ce8e2c10b8f39p-32, -0x1.a3a9506b7a44fp-31, 0x1.0ee643b990ec8p-8,
    -0x1.5f7268edadee8p-9, 0x1.948b0fcd7ee46p-11, 0x1.0db20df83f576p-19, -0x1.c253efc533d1bp-14,
    0x1.bbf4388e016b6p-15, -0x1.ac2cf3124fa6cp-17, 0x1.26e8712f4a45p-25, 0x1.705274e170ddcp-20,
    -0x1.526f24f102e65p-21, 0x1.33b51ec2d17bap-23, 0x1.0bdd9e70893cdp-30, -0x1.081adf0f4e999p-26,
    0x1.5efa83ef814d7p-28, 0x1.547d93b34eb59p-11, 0x1.e13ce465f7d15p-13, -0x1.ebfb188c7c1f3p-12,
    0x1.18b9b5bd86faap-12, -0x1.3d2a398b1ebf9p-14, -0x1.0151814d53b9p-22, 0x1.73def9039d5e2p-17,
    -0x1.7cd7dc55d967dp-18, 0x1.7e14cac332c55p-20, 0x1.185467d14028dp-32, -0x1.6ea499012af4fp-23,
    0x1.596505cb2b06fp-24, -0x1.1dea577ce717cp-26, -0x1.c3e0b02dc58b4p-11, 0x1.9b0ff680e4b52p-11,
    -0x1.3999a827551e3p-12, -0x1.88efb337fab11p-20, 0x1.16906dabb1209p-14, -0x1.4ce58308004fcp-15,
    0x1.7dc1a9c1e4003p-17, 0x1.4a71e2f83ebefp-28, -0x1.c9ac3b21af7b9p-20, 0x1.d804cfd1ba118p-21,
    -0x1.b0d70d3e897c6p-23, 0x1.49bb9e53c94e2p-28, -0x1.6128ac4c5f98fp-12, -0x1.2476065db6d25p-14,
    0x1.22be7ee3ad6ffp-12, -0x1.a203f6bd5114p-13, 0x1.1d21bd65289d6p-14, 0x1.226f011ce6badp-23,
    -0x1.c8f2a32e71d3ep-17, 0x1.0eabaece00f29p-17, -0x1.292167115db32p-19, -0x1.4e59b7560e86p-23,
    0x1.2804479df3bdp-22, 0x1.168ef1d9a5a76p-11, -0x1.3677378f6bd17p-11, 0x1.1c092698a2e1bp-12,
    0x1.a5735126f565cp-21, -0x1.55f1ae5e07e3bp-14, 0x1.d73b57b566e24p-15, -0x1.35775da1d6dddp-16,
    -0x1.0711522b17ddbp-22, 0x1.04d66c23acb86p-18, -0x1.c5c92596ba621p-20, 0x1.6918798b6d95ap-12,
    0x1.b1d758a6594ebp-15, -0x1.5f334fe0b6dcbp-12, 0x1.26ef744bfb412p-12, -0x1.cc7cf65b623e2p-14,
    -0x1.70423ed56ac1bp-23, 0x1.d5367acfb3e79p-16, -0x1.2f814a40752e7p-16, 0x1.4b99d993b83c8p-18,
    -0x1.56298ca2b880ep-11, 0x1.b82599f2a92fap-11, -0x1.cbb23dffc284p-12, -0x1.16a14fe2fb584p-20,
    0x1.604810520dc2ap-13, -0x1.08a2a32f5dbccp-13, 0x1.46be5e8e193c7p-15, -0x1.7cd992b584273p-23,
    -0x1.38e2b12a262c7p-11, -0x1.2d11e8351a7e3p-14, 0x1.6434cdfee88fcp-11, -0x1.52c91459a4dc4p-11,
    0x1.1968d5e8dd73bp-12, 0x1.29c6ec2ff46c8p-15, -0x1.3085e01337198p-14, 0x1.5d3bf84580575p-10,
    -0x1.f642375fd9e5cp-10, 0x1.2573c8b83629ap-10, 0x1.7af09501bd75cp-16, -0x1.343985ced6765p-11,
    0x1.814322e69e11ap-12
};

/* 2 (atanh(s) - s)/s^3 in s^2 on [0, 0.09], constant first. Relative error 0.062 eps. */
#define ETA_TERMS 10
static const double ETA[10] = {
    0x1.5555555555555p-1, 0x1.9999999999afdp-2, 0x1.249249247290bp-2, 0x1.c71c71ea376c1p-3,
    0x1.745d0d6e4d8f9p-3, 0x1.3b1545a7809b8p-3, 0x1.10e9bc226c69p-3, 0x1.e6944b8b4500ap-4,
    0x1.8473f1eb7837ap-4, 0x1.2a54fde6ad0c4p-3
};

/* sqrt(pi/2) (z + 3) exp(z^2) erfc(z) in (z - 3)/(z + 3) on [-1.03, 1], constant first.
   Relative error 0.17 eps. */
#define ERFC_TERMS 24
static const double ERFC[24] = {
    0x1.5897ea42f8ae4p+0, -0x1.1b6f8af0555d9p+0, 0x1.7abf6757b0881p-1, -0x1.8e73a3f80ea63p-2,
    0x1.32cd668ca6ff6p-3, -0x1.1370712117b76p-5, -0x1.8e568756669b3p-10, 0x1.f26b2ee9e8bd4p-9,
    -0x1.684b02a5f666fp-11, -0x1.6bbd70e25dacfp-12, 0x1.1ab6ee386c354p-13, 0x1.3f970b80f4c9dp-15,
    -0x1.6f62140590faep-16, -0x1.8f650a294445dp-18, 0x1.d1ad638f748a8p-19, 0x1.4fc131a127579p-20,
    -0x1.1579209fde6fap-21, -0x1.3963270c01b01p-22, 0x1.0fb93894cc15ap-24, 0x1.0fa7af4b448cbp-24,
    -0x1.4672aea0135f4p-28, -0x1.6993042248cd9p-27, 0x1.079647f69c1cdp-34, 0x1.04fe2f638c798p-30
};

/* The derivative of expm1(z)/z on [-1, 1], constant first. Relative error 1.4 eps. */
#define BOX_COX_SLOPE_TERMS 14
static const double BOX_COX_SLOPE[14] = {
    0x1.0000000000001p-1, 0x1.5555555555555p-2, 0x1.ffffffffffd8ep-4, 0x1.11111111110c3p-5,
    0x1.c71c71c743907p-8, 0x1.381381381d4f2p-10, 0x1.6c16c14ec2a8cp-13, 0x1.71de3a46b8e06p-16,
    0x1.4ce1afd5c6a86p-19, 0x1.0cfec08e3afd1p-22, 0x1.8a774f49edf32p-26, 0x1.08d398db576a4p-29,
    0x1.4d7aaa3c21963p-33, 0x1.7e43673a76794p-37
};

/* For a starting value: r - z in 1/sqrt(r), where exp(-r^2/2) is the normal tail at z, on
   [0.16, 0.922], constant first. Relative error 3.9e+12 eps. */
#define NORMAL_TERMS 6
static const double NORMAL[6] = {
    -0x1.2f4c7530381a1p-6, 0x1.ce0e27cffb86ap-2, 0x1.8ba7ef26a469fp+1, -0x1.0a6e9b8fc86d8p+2,
    0x1.467cddb843f83p+1, -0x1.48a4d15e59c58p-1
};

/* The Gauss-Legendre rule on [0, 1]. */
#define GAUSS_POINTS 12
static const double GAUSS_NODES[12] = {
    0x1.fb478ec721741p-1, 0x1.e7743a7fdc45ap-1, 0x1.c5185776c479bp-1, 0x1.965a782e03bfcp-1,
    0x1.5e2a3482a2c67p-1, 0x1.200f4bf1ec61dp-1, 0x1.bfe1681c273c7p-2, 0x1.43ab96faba731p-2,
    0x1.a6961f47f100fp-3, 0x1.d73d4449dc328p-4, 0x1.88bc58023ba64p-5, 0x1.2e1c4e37a2fdep-7
};
static const double GAUSS_WEIGHTS[12] = {
    0x1.8275d9dea6d8fp-6, 0x1.b60602bce6181p-5, 0x1.47d7258f22d8fp-4, 0x1.a0163e6b1ab72p-4,
    0x1.de3155c256ab5p-4, 0x1.fe40ce6d4f025p-4, 0x1.fe40ce6d4f025p-4, 0x1.de3155c256ab5p-4,
    0x1.a0163e6b1ab72p-4, 0x1.47d7258f22d8fp-4, 0x1.b60602bce6181p-5, 0x1.8275d9dea6d8fp-6
};
