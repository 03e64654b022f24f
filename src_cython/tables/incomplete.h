/* Written by generate.py. Do not edit. */
static const double UNIFORM_START = 0x1.4p+4;
static const double UNIFORM_WIDTH = 0x1.3333333333333p-2;
#define TAYLOR_TERMS 19

#if SINGLE

/* (-1)^k/k! from k = 0. For x <= 1/4, the first SERIES_TERMS are enough. */
#define SERIES_TERMS 7
static const float TAYLOR[19] = {
    0x1p+0f, -0x1p+0f, 0x1p-1f, -0x1.555556p-3f, 0x1.555556p-5f, -0x1.111112p-7f, 0x1.6c16c2p-10f,
    -0x1.a01a02p-13f, 0x1.a01a02p-16f, -0x1.71de3ap-19f, 0x1.27e4fcp-22f, -0x1.ae6456p-26f,
    0x1.1eed8ep-29f, -0x1.612462p-33f, 0x1.93974ap-37f, -0x1.ae7f3ep-41f, 0x1.ae7f3ep-45f,
    -0x1.952c78p-49f, 0x1.682786p-53f
};

/* The sum C of Temme's c_k(eta)/a^k (DLMF 8.12.8), with a row for each power of 1/a and a
   column for each power of eta. Its absolute error is 0.036 eps. */
static const float UNIFORM[21] = {
    -0x1.555556p-2f, 0x1.555552p-4f, -0x1.e57442p-7f, 0x1.2f7762p-10f, 0x1.729b48p-12f,
    -0x1.7962d8p-13f, 0x1.3644a4p-15f, -0x1.e5ab28p-10f, -0x1.c728bep-9f, 0x1.5adcdcp-9f,
    -0x1.03e28ep-10f, 0x1.acf704p-13f, 0x1.133a8cp-18f, -0x1.0ac48ap-16f, 0x1.11d952p-8f,
    -0x1.5cc2b2p-9f, 0x1.817762p-11f, 0x1.728d24p-16f, -0x1.d95c48p-14f, 0x1.b7c49cp-15f,
    -0x1.73e292p-17f
};
#define UNIFORM_ROWS 3
#define UNIFORM_COLUMNS 7

/* 2 (atanh(s) - s)/s^3 in s^2 on [0, 0.09], constant first. Relative error 1.4 eps. */
#define ETA_TERMS 4
static const float ETA[4] = {
    0x1.555552p-1f, 0x1.99a3bep-2f, 0x1.22662p-2f, 0x1.08ee7ep-2f
};

/* sqrt(pi/2) (z + 3) exp(z^2) erfc(z) in (z - 3)/(z + 3) on [-1.03, 1], constant first.
   Relative error 0.21 eps. */
#define ERFC_TERMS 11
static const float ERFC[11] = {
    0x1.5897eap+0f, -0x1.1b6f86p+0f, 0x1.7abf58p-1f, -0x1.8e756p-2f, 0x1.32d09ap-3f,
    -0x1.1324b6p-5f, -0x1.95826p-10f, 0x1.e7a86p-9f, -0x1.4ba628p-11f, -0x1.1229e4p-12f,
    0x1.5c08bp-14f
};

#else

/* (-1)^k/k! from k = 0. For x <= 1/4, the first SERIES_TERMS are enough. */
#define SERIES_TERMS 13
static const double TAYLOR[19] = {
    0x1p+0, -0x1p+0, 0x1p-1, -0x1.5555555555555p-3, 0x1.5555555555555p-5, -0x1.1111111111111p-7,
    0x1.6c16c16c16c17p-10, -0x1.a01a01a01a01ap-13, 0x1.a01a01a01a01ap-16, -0x1.71de3a556c734p-19,
    0x1.27e4fb7789f5cp-22, -0x1.ae64567f544e4p-26, 0x1.1eed8eff8d898p-29, -0x1.6124613a86d09p-33,
    0x1.93974a8c07c9dp-37, -0x1.ae7f3e733b81fp-41, 0x1.ae7f3e733b81fp-45, -0x1.952c77030ad4ap-49,
    0x1.6827863b97d97p-53
};

/* The sum C of Temme's c_k(eta)/a^k (DLMF 8.12.8), with a row for each power of 1/a and a
   column for each power of eta. Its absolute error is 0.011 eps. */
static const double UNIFORM[128] = {
    -0x1.5555555555555p-2, 0x1.5555555555557p-4, -0x1.e573ac901e56ep-7, 0x1.2f684bda109e7p-10,
    0x1.71de3a556e5e5p-12, -0x1.76e06fea1e6c1p-13, 0x1.48c5892a6b4e2p-15, -0x1.2553788a3ac39p-19,
    -0x1.f1b2225e96257p-20, 0x1.bd6e0a231f689p-21, -0x1.7b634df3e1233p-23, 0x1.cb44f5f0fc0e8p-28,
    0x1.61a75e85c3a6fp-27, -0x1.2a2b47f4b6f1ep-28, 0x1.d0ec81a2594e8p-31, -0x1.7b3f417580f49p-35,
    -0x1.e573ac9020dffp-10, -0x1.c71c71c71b157p-9, 0x1.5ac056b015346p-9, -0x1.0394f6f0a2ef3p-10,
    0x1.af83440e524a4p-13, -0x1.af833bfa5665p-22, -0x1.2fa4ae8d9e12ap-16, 0x1.00a9c7269186ap-17,
    -0x1.b0bdf25fc6bf2p-20, 0x1.402bcd9166741p-28, 0x1.280b7591fc947p-23, -0x1.ee8c342709651p-25,
    0x1.9bdc1e93ba1ap-27, 0x1.5c8c2019d26f7p-34, -0x1.2d407f0cb50b5p-30, 0x1.71b46c01c1a35p-32,
    0x1.0ee643ba9ac6p-8, -0x1.5f7268efdfaabp-9, 0x1.948b0fd0a0e7ap-11, 0x1.0db20bf53207fp-19,
    -0x1.c253efbce70cbp-14, 0x1.bbf43db01de18p-15, -0x1.ac2d056ebce26p-17, 0x1.2619be61f7f8fp-25,
    0x1.705875f21eed7p-20, -0x1.522eaf84279ep-21, 0x1.32b4be3401f64p-23, -0x1.4b7fe32794c93p-33,
    -0x1.e6922a05fff55p-27, 0x1.a59592daad394p-28, -0x1.4daebe1d99ac2p-30, 0x1.4be1ad9711618p-35,
    0x1.547d8e843d27fp-11, 0x1.e13cfa7d727a7p-13, -0x1.ebfb1c9620baep-12, 0x1.18b9b40d30aabp-12,
    -0x1.3d2a2e7db7c25p-14, -0x1.01596362c8351p-22, 0x1.73df525b9d035p-17, -0x1.7cd6d6b70833bp-18,
    0x1.7e01b714f9a64p-20, -0x1.ecbabb17995c3p-35, -0x1.6c24c7eb1b9bbp-23, 0x1.5c5ed526d5f69p-24,
    -0x1.49d01a73967acp-26, -0x1.03f3a1e6058efp-32, 0x1.38fee58b5c569p-29, -0x1.9ae9f5e614347p-31,
    -0x1.c3df1a034a2e7p-11, 0x1.9b0e43145572cp-11, -0x1.399864cdf9059p-12, -0x1.8871b091b6115p-20,
    0x1.168cfaeec246cp-14, -0x1.4cdfdf36c7e35p-15, 0x1.7db0ec16e1f03p-17, 0x1.2f1d1bcf4a2e9p-34,
    -0x1.c70cd019e2a54p-20, 0x1.de303e790d1e8p-21, -0x1.ec7793b3050e5p-23, -0x1.102571ab5f67fp-33,
    0x1.f37312cf1a5bcp-26, -0x1.ddf9428384613p-27, 0x1.9863a1ebf98fp-29, -0x1.946463de0a36dp-34,
    -0x1.61af67311c269p-12, -0x1.222e3e8b37755p-14, 0x1.2286f6c95768fp-12, -0x1.a22cced6a6c71p-13,
    0x1.1db553eac2cd5p-14, 0x1.ff96618b13a41p-25, -0x1.c77a013e54ff6p-17, 0x1.0d4ae3e137ddcp-17,
    -0x1.34c8989372e4ep-19, 0x1.15eb643597325p-28, 0x1.7329a99aea441p-22, -0x1.8dbfc71302d0ap-23,
    0x1.a3ecb5c92b32ap-25, 0x1.8f0e009ae2658p-31, -0x1.e5bcca45af4bbp-28, 0x1.517c62298d869p-29,
    0x1.1cb876799f29bp-11, -0x1.3d435bc0d4238p-11, 0x1.216e060db082fp-12, 0x1.4155350fb33b2p-19,
    -0x1.63af8efb725f9p-14, 0x1.e73e3082fd172p-15, -0x1.3be612e35c17fp-16, -0x1.493aef2fab0c5p-23,
    0x1.ed936b4e4d225p-19, -0x1.1e197ab642cd9p-19, 0x1.41f21bb78da0cp-21, 0x1.0747499a530f7p-27,
    -0x1.a0aa81a6ff891p-24, 0x1.a80e7c86da828p-25, -0x1.734412ae9c04ep-27, 0x1.7b47aa9d16bacp-33,
    0x1.a95160a882184p-13, 0x1.c06ce37254c6bp-13, -0x1.a81c7bede75ebp-12, 0x1.173c03ea26af4p-12,
    -0x1.2a68c9b4c4f5bp-14, -0x1.9fbc03098b618p-16, 0x1.230a43294afdcp-15, -0x1.1ae289476d57ep-16,
    0x1.b8839cf6de86fp-19, 0x1.5a821099edda7p-20, -0x1.6bf925ae31035p-20, 0x1.28fb57eacc4bfp-21,
    -0x1.6e2649181ff83p-24, -0x1.747553401d3dfp-25, 0x1.3697ad9b5a335p-25, -0x1.528db4bbd8abcp-27
};
#define UNIFORM_ROWS 8
#define UNIFORM_COLUMNS 16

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

#endif

/* For a starting value: r - z in 1/sqrt(r), where exp(-r^2/2) is the normal tail at z, on
   [0.16, 0.922], constant first. Relative error 3.9e+12 eps. */
#define NORMAL_TERMS 6
static const double NORMAL[6] = {
    -0x1.2f4c7530381a1p-6, 0x1.ce0e27cffb86ap-2, 0x1.8ba7ef26a469fp+1, -0x1.0a6e9b8fc86d8p+2,
    0x1.467cddb843f83p+1, -0x1.48a4d15e59c58p-1
};

/* A Gauss-Legendre rule on [0, 1]. */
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

/* A Gauss-Legendre rule on [0, 1]. */
#define PANEL_POINTS 32
static const double PANEL_NODES[32] = {
    0x1.ff4caf38204dbp-1, 0x1.fc510938a5e6ep-1, 0x1.f6faa8c029dd5p-1, 0x1.ef56012cfbfa1p-1,
    0x1.e5754da2ba65dp-1, 0x1.d97027eb43509p-1, 0x1.cb634a40e25e3p-1, 0x1.bb70498eb49ddp-1,
    0x1.a9bd44e243fc5p-1, 0x1.96748a34b1652p-1, 0x1.81c431433594fp-1, 0x1.6bddad5f1be3cp-1,
    0x1.54f557395ef7dp-1, 0x1.3d41efc338129p-1, 0x1.24fc1d4e2fe47p-1, 0x1.0c5de42446625p-1,
    0x1.e74437b7733b6p-2, 0x1.b607c563a0372p-2, 0x1.857c20798fdadp-2, 0x1.5615518d42105p-2,
    0x1.2844a541c8387p-2, 0x1.f8ef3af329ac5p-3, 0x1.a62dd72d3a6b8p-3, 0x1.590aec76f00edp-3,
    0x1.123ed9c52d88dp-3, 0x1.a4e5adf8ed0ebp-4, 0x1.347ec0a5e57b4p-4, 0x1.a8ab25d459a36p-5,
    0x1.0a9fed30405eep-5, 0x1.20aae7fac455ap-6, 0x1.d77b63ad0c91bp-8, 0x1.66a18fbf64a0fp-10
};
static const double PANEL_WEIGHTS[32] = {
    0x1.cbf8bc743cc5cp-9, 0x1.0aa3c248696c9p-7, 0x1.a0060a8531ffap-7, 0x1.18c5800a355d9p-6,
    0x1.5ee963a335495p-6, 0x1.a1c6ae961fbfap-6, 0x1.e0bd76c924981p-6, 0x1.0d9b9a62cac1p-5,
    0x1.2854103b35e0cp-5, 0x1.40483e126fd14p-5, 0x1.553ee25ebebc6p-5, 0x1.6705e18e13ed1p-5,
    0x1.7572bdb3f6e51p-5, 0x1.8062fc0f6fef9p-5, 0x1.87bc776f8c6d7p-5, 0x1.8b6d9eaec77adp-5,
    0x1.8b6d9eaec77adp-5, 0x1.87bc776f8c6d7p-5, 0x1.8062fc0f6fef9p-5, 0x1.7572bdb3f6e51p-5,
    0x1.6705e18e13ed1p-5, 0x1.553ee25ebebc6p-5, 0x1.40483e126fd14p-5, 0x1.2854103b35e0cp-5,
    0x1.0d9b9a62cac1p-5, 0x1.e0bd76c924981p-6, 0x1.a1c6ae961fbfap-6, 0x1.5ee963a335495p-6,
    0x1.18c5800a355d9p-6, 0x1.a0060a8531ffap-7, 0x1.0aa3c248696c9p-7, 0x1.cbf8bc743cc5cp-9
};
