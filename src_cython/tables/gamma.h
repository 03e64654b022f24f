/* Written by generate.py. Do not edit. */

#if SINGLE

/* (Gamma(2 + c) - 1)/c on [-0.6, 0.5], constant first. Relative error 0.017 eps. */
#define GAMMA_TERMS 11
static const float GAMMA[11] = {
    0x1.b0ee6p-2f, 0x1.a5b978p-2f, 0x1.4e238cp-4f, 0x1.301f8ap-4f, -0x1.165292p-12f, 0x1.6d9b74p-7f,
    -0x1.78394ep-9f, 0x1.10348ap-9f, -0x1.b5a368p-11f, 0x1.34344cp-11f, -0x1.a3e908p-12f
};

/* a log(Gamma(a) over Stirling's formula) in 1/a^2 on [0, 0.25], constant first. Relative
   error 0.097 eps. */
#define STIRLING_TERMS 5
static const float STIRLING[5] = {
    0x1.555556p-4f, -0x1.6c1032p-9f, 0x1.9ca018p-11f, -0x1.0ba884p-11f, 0x1.4de378p-12f
};
static const double LOG_ROOT_TWO_PI_HIGH = 0x1.d67f1cp-1;
static const double LOG_ROOT_TWO_PI_LOW = 0x1.0c97d694d252fp-26;

#else

/* (Gamma(2 + c) - 1)/c on [-0.6, 0.5], constant first. Relative error 0.0051 eps. */
#define GAMMA_TERMS 22
static const double GAMMA[22] = {
    0x1.b0ee6072093cep-2, 0x1.a5b978b96bebfp-2, 0x1.4e239984650a8p-4, 0x1.301fbb0f25a29p-4,
    -0x1.17f3740fc260bp-12, 0x1.6d7eeac9fa8b1p-7, -0x1.75e6e9055f146p-9, 0x1.13c449befd969p-9,
    -0x1.e21f1c33798d6p-11, 0x1.011ad5d79dc98p-11, -0x1.f94a840130a4ep-13, 0x1.fe551a5237723p-14,
    -0x1.fdf5976f3f5c6p-15, 0x1.ff114d9b7534cp-16, -0x1.ff595280ed8b2p-17, 0x1.fca1d3c2a182cp-18,
    -0x1.fe7d8c176527fp-19, 0x1.11df3235d0723p-19, -0x1.fc4ab6b480efdp-21, 0x1.f496319919544p-23,
    -0x1.3baf46a173156p-22, 0x1.5ec871debb199p-22
};

/* a log(Gamma(a) over Stirling's formula) in 1/a^2 on [0, 0.25], constant first. Relative
   error 0.62 eps. */
#define STIRLING_TERMS 16
static const double STIRLING[16] = {
    0x1.5555555555555p-4, -0x1.6c16c16c0970dp-9, 0x1.a01a0157bd905p-11, -0x1.381359990da5bp-11,
    0x1.b9463bc202a2ap-11, -0x1.f59a275c2458cp-10, 0x1.9b95e90510cecp-8, -0x1.b2744cf261285p-6,
    0x1.fea992616a6d3p-4, -0x1.21ee151410518p-1, 0x1.1d2ce75212175p+1, -0x1.c15c80bb1ad9ep+2,
    0x1.09882844eebdcp+4, -0x1.b474b40b5d96p+4, 0x1.b9c717899cef5p+4, -0x1.9d00125d9289p+3
};
static const double LOG_ROOT_TWO_PI_HIGH = 0x1.d67f1c864beb5p-1;
static const double LOG_ROOT_TWO_PI_LOW = -0x1.65b5a1b7ff5dfp-55;

#endif
static const double ROOT_TWO_PI = 0x1.40d931ff62706p+1;
