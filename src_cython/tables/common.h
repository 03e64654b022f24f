/* Written by generate.py. Do not edit. */
#define HALF_END 32

#if SINGLE

/* The coefficients of D and then N, as shaped.py defines them, at an order 0 < b <= 1 and for
   x >= b + 7/4. There is a row for each power of 1/2 - b. The error that they cause at the
   orders from b + 2 up is 0.13 eps. */
#define START_DEGREE 4
#define START_ROWS 4
#define START_COLUMNS 7
static const float START[28] = {
    0x1.b80708p+3f, 0x1.c1781cp+5f, 0x1.880e38p+5f, 0x1.a3bf1p+3f, 0x1.5e95ap+3f, 0x1.976d8ap+4f,
    0x1.53bf1p+3f, 0x1.f06b3ep+2f, 0x1.da5898p+4f, 0x1.23cbfp+4f, 0x1.383088p+1f, 0x1.63852ap+1f,
    0x1.8174f4p+2f, 0x1.70611p+0f, 0x1.3ba12cp+2f, 0x1.2aeaa6p+3f, 0x1.6aa77ep+1f, 0x1.557fd4p-4f,
    0x1.7f93bcp+0f, 0x1.2fb2aap+0f, 0x1.557fd4p-4f, 0x1.4d069ep+0f, 0x1.55bfa2p+0f, 0x1.16ae84p-3f,
    -0x1.05bbf6p-9f, 0x1.522f98p-3f, 0x1.d89fc8p-5f, -0x1.05bbf6p-9f
};

/* 16^j/Gamma(j + 1) and 16^j/Gamma(j + 3/2), from j = 0. */
static const float WHOLE_SERIES[76] = {
    0x1p+0f, 0x1p+4f, 0x1p+7f, 0x1.555556p+9f, 0x1.555556p+11f, 0x1.111112p+13f, 0x1.6c16c2p+14f,
    0x1.a01a02p+15f, 0x1.a01a02p+16f, 0x1.71de3ap+17f, 0x1.27e4fcp+18f, 0x1.ae6456p+18f,
    0x1.1eed8ep+19f, 0x1.612462p+19f, 0x1.93974ap+19f, 0x1.ae7f3ep+19f, 0x1.ae7f3ep+19f,
    0x1.952c78p+19f, 0x1.682786p+19f, 0x1.2f49b4p+19f, 0x1.e542bap+18f, 0x1.71b8fp+18f,
    0x1.0ce396p+18f, 0x1.761b42p+17f, 0x1.f2cf02p+16f, 0x1.3f3ccep+16f, 0x1.88e86p+15f,
    0x1.d1ab1cp+14f, 0x1.0a18a2p+14f, 0x1.259f98p+13f, 0x1.3932c6p+12f, 0x1.434d2ep+11f,
    0x1.434d2ep+10f, 0x1.398126p+9f, 0x1.271024p+8f, 0x1.0dc59cp+7f, 0x1.df9832p+5f, 0x1.9ec8d2p+4f,
    0x1.5d4accp+3f, 0x1.1e9944p+2f, 0x1.ca8ed4p+0f, 0x1.65e61cp-1f, 0x1.10af52p-2f, 0x1.95db46p-4f,
    0x1.272b1cp-5f, 0x1.a3cb88p-7f, 0x1.240804p-8f, 0x1.8da8ep-10f, 0x1.091b4p-11f, 0x1.5a42fp-13f,
    0x1.bb36f6p-15f, 0x1.161872p-16f, 0x1.56457ap-18f, 0x1.9d4f1p-20f, 0x1.e9d8f6p-22f,
    0x1.1d009p-23f, 0x1.45b78p-25f, 0x1.6db794p-27f, 0x1.938cc6p-29f, 0x1.b5bfc2p-31f,
    0x1.d2eeacp-33f, 0x1.e9e56ep-35f, 0x1.f9b306p-37f, 0x1.00dcf6p-38f, 0x1.00dcf6p-40f,
    0x1.f9d2a2p-43f, 0x1.ea7eaep-45f, 0x1.d4884ap-47f, 0x1.b8f8bep-49f, 0x1.990466p-51f,
    0x1.75f564p-53f, 0x1.5116e4p-55f, 0x1.2ba292p-57f, 0x1.06b198p-59f, 0x1.c663ap-62f,
    0x1.83bed4p-64f
};
static const float HALF_SERIES[76] = {
    0x1.20dd76p+0f, 0x1.812746p+3f, 0x1.341f6cp+6f, 0x1.6023e8p+8f, 0x1.39037ap+10f, 0x1.c74aep+11f,
    0x1.182e14p+13f, 0x1.2adbdp+14f, 0x1.19475ap+15f, 0x1.d9bb8cp+15f, 0x1.68f06ap+16f,
    0x1.f62d1ap+16f, 0x1.41648cp+17f, 0x1.7ce8fp+17f, 0x1.a4507cp+17f, 0x1.b1df78p+17f,
    0x1.a4b9aap+17f, 0x1.80a9cp+17f, 0x1.4cae7ep+17f, 0x1.10f832p+17f, 0x1.aa1948p+16f,
    0x1.3d18c4p+16f, 0x1.c2fb68p+15f, 0x1.330d36p+15f, 0x1.910c08p+14f, 0x1.f7465p+13f,
    0x1.2fdd2cp+13f, 0x1.61964ep+12f, 0x1.8d0296p+11f, 0x1.aea7bp+10f, 0x1.c3d5b6p+9f,
    0x1.cb01bcp+8f, 0x1.c3f1f4p+7f, 0x1.afb572p+6f, 0x1.906cfp+5f, 0x1.68f26cp+4f, 0x1.3c7258p+3f,
    0x1.0e08d4p+2f, 0x1.c0e374p+0f, 0x1.6ba81p-1f, 0x1.1f5562p-2f, 0x1.bb1de4p-4f, 0x1.4da41p-5f,
    0x1.eadfb8p-7f, 0x1.60fcecp-8f, 0x1.f082b4p-10f, 0x1.55af48p-11f, 0x1.cc600ap-13f,
    0x1.2fc0bp-14f, 0x1.88bb12p-16f, 0x1.f1b7dap-18f, 0x1.354304p-19f, 0x1.79013cp-21f,
    0x1.c2ff16p-23f, 0x1.08ce24p-24f, 0x1.315c6ap-26f, 0x1.59e54ap-28f, 0x1.80ff34p-30f,
    0x1.a53174p-32f, 0x1.c50c52p-34f, 0x1.df41eep-36f, 0x1.f2bd52p-38f, 0x1.feb594p-40f,
    0x1.015d84p-41f, 0x1.febd8ep-44f, 0x1.f30b4ap-46f, 0x1.e04876p-48f, 0x1.c76126p-50f,
    0x1.a976ccp-52f, 0x1.87cb52p-54f, 0x1.63abdep-56f, 0x1.3e5cfap-58f, 0x1.1909bp-60f,
    0x1.e96d2cp-63f, 0x1.a47266p-65f, 0x1.6467c2p-67f
};

/* Gamma(k/2), from k = 1. */
static const float HALF_GAMMA[64] = {
    0x1.c5bf8ap+0f, 0x1p+0f, 0x1.c5bf8ap-1f, 0x1p+0f, 0x1.544fa6p+0f, 0x1p+1f, 0x1.a9639p+1f,
    0x1.8p+2f, 0x1.74371ep+3f, 0x1.8p+4f, 0x1.a2be02p+5f, 0x1.ep+6f, 0x1.1fe2a2p+8f, 0x1.68p+9f,
    0x1.d3d046p+10f, 0x1.3bp+12f, 0x1.b69342p+13f, 0x1.3bp+15f, 0x1.d1fc76p+16f, 0x1.626p+18f,
    0x1.14ade6p+20f, 0x1.baf8p+21f, 0x1.6b243ep+23f, 0x1.308a8p+25f, 0x1.05020cp+27f,
    0x1.c8cfcp+28f, 0x1.97d334p+30f, 0x1.7328ccp+32f, 0x1.581a34p+34f, 0x1.44c3b2p+36f,
    0x1.37d7bep+38f, 0x1.307778p+40f, 0x1.2e19p+42f, 0x1.307778p+44f, 0x1.3789c8p+46f,
    0x1.437eeep+48f, 0x1.54beb4p+50f, 0x1.6beeccp+52f, 0x1.89fc8p+54f, 0x1.b02b94p+56f,
    0x1.e02bbcp+58f, 0x1.0e1b3cp+61f, 0x1.339c04p+63f, 0x1.6283bep+65f, 0x1.9d59a6p+67f,
    0x1.e77526p+69f, 0x1.22a308p+72f, 0x1.5e5c34p+74f, 0x1.aadf74p+76f, 0x1.06c526p+79f,
    0x1.46d316p+81f, 0x1.9a940cp+83f, 0x1.047034p+86f, 0x1.4d984ap+88f, 0x1.af59d8p+90f,
    0x1.19787ep+93f, 0x1.72b136p+95f, 0x1.ec92dep+97f, 0x1.4a25d4p+100f, 0x1.be6518p+102f,
    0x1.305aep+105f, 0x1.a27ec6p+107f, 0x1.22169cp+110f, 0x1.956adp+112f
};

#else

/* The coefficients of D and then N, as shaped.py defines them, at an order 0 < b <= 1 and for
   x >= b + 7/4. There is a row for each power of 1/2 - b. The error that they cause at the
   orders from b + 2 up is 0.36 eps. */
#define START_DEGREE 7
#define START_ROWS 9
#define START_COLUMNS 13
static const double START[117] = {
    0x1.a662f20c53e94p+6, 0x1.220de91d12218p+10, 0x1.82b1a1428caep+11, 0x1.8519ecf46f103p+11,
    0x1.5de403e60f5dcp+10, 0x1.296ce57947371p+8, 0x1.cbafa87802ba8p+4, 0x1.6ff15625cf3aap+6,
    0x1.707efc74723f7p+9, 0x1.521a525fdb6d2p+10, 0x1.b6d0b37c5f3c6p+9, 0x1.d5b2e64d0d93dp+7,
    0x1.a3afa87802ba8p+4, 0x1.c5dece3f85e43p+5, 0x1.7826c1959751cp+9, 0x1.d7b6d631f5e03p+10,
    0x1.8fe8abe93d98cp+10, 0x1.12985f0605267p+9, 0x1.36bd122eef5dap+6, 0x1.d9cdb1272abdep+1,
    0x1.8f410ff849d01p+4, 0x1.03aa97e8cf4e8p+8, 0x1.c8a956a3a2a1dp+8, 0x1.ec4fe03de4a8ap+7,
    0x1.759a2c73beb06p+5, 0x1.59cdb1272abdep+1, 0x1.cde0ac0183cb4p+5, 0x1.a678a962f6495p+8,
    0x1.6fabf5c2e1d67p+9, 0x1.b930c66a273d3p+8, 0x1.925327127127bp+6, 0x1.f84e6a8eb069p+2,
    0x1.9b004de0f8015p-4, 0x1.a385323841b17p+4, 0x1.e1905ad4328b2p+6, 0x1.059cc07538311p+7,
    0x1.6a228cfe2eaecp+5, 0x1.3b598ef0515ap+2, 0x1.9b004de0f8015p-4, 0x1.7ab2c8e1c7629p+4,
    0x1.06a78040c4a36p+7, 0x1.4be733cf20bb9p+7, 0x1.0faaba159c65fp+6, 0x1.279deae0fc79fp+3,
    0x1.29b5cd5873fd5p-2, -0x1.2123e7ca33763p-10, 0x1.7f9a98bb2c243p+2, 0x1.7266c9b1a4dd4p+4,
    0x1.26d3effd477d3p+4, 0x1.019cfebb06425p+2, 0x1.8b9127475fe78p-3, -0x1.2123e7ca33763p-10,
    0x1.03836f337169ep+3, 0x1.d4970a649638ep+4, 0x1.8be4b6e2685f5p+4, 0x1.92877fe1207f2p+2,
    0x1.acf30753c593bp-2, 0x1.ce6a70e8ec8d1p-11, -0x1.64991141938c5p-16, 0x1.d3faae89c2d52p+0,
    0x1.01abe38e2cdf4p+2, 0x1.ec736144a3e22p+0, 0x1.bf3efb518e5f1p-3, 0x1.0b238d759cc01p-9,
    -0x1.64991141938c5p-16, 0x1.bb38cd333b489p+0, 0x1.12f4ad0ca6f7fp+2, 0x1.2c3657e68894ap+1,
    0x1.4d374af178be9p-2, 0x1.5c53f963b3f84p-8, -0x1.5b3f924ecbec6p-13, 0x1.fe87a656ca77p-22,
    0x1.dc07a8e6248dcp-3, 0x1.78676e9a02418p-2, 0x1.aa9f04ec35de6p-4, 0x1.d7c478c8c5bd8p-9,
    -0x1.312a99ebae79cp-13, 0x1.fe87a656ca77p-22, 0x1.202b950771eebp-2, 0x1.c714259e05dccp-2,
    0x1.2068657edeb35p-3, 0x1.e2680e0f8640dp-8, -0x1.cd452d884561cp-13, 0x1.3506ab2f3c4d4p-23,
    0x1.7c95a996a231fp-28, 0x1.150f077ee6a17p-5, 0x1.e11334d69ba93p-6, 0x1.e3275b3da2df3p-9,
    -0x1.30645f22e0ee1p-14, -0x1.72e2295f0ea66p-22, 0x1.7c95a996a231fp-28, 0x1.f5a1427c6179dp-6,
    0x1.e822a7691e5fap-6, 0x1.1f02bfa65aa9fp-8, -0x1.d3d3af70571ep-14, -0x1.73598503c15e8p-18,
    0x1.a1ea6ab8ec80fp-24, 0x1.1c915cb62be07p-32, 0x1.f07d70b12c96ep-10, 0x1.d09cf2d125e1p-11,
    -0x1.cae8b96ef6764p-16, -0x1.6a727624acb8fp-18, 0x1.876280cd5ebebp-24, 0x1.1c915cb62be07p-32,
    0x1.44c6a961c776cp-9, 0x1.49e4d24d20774p-10, 0x1.2af3a33f7b1efp-17, -0x1.098d1ef14c8a3p-17,
    0x1.950b8fe0d68c1p-23, 0x1.73af0551a300ap-31, -0x1.f804cf117429fp-37, 0x1.6c4fbbc6ab96ap-13,
    0x1.06f27d1d4f06ep-15, -0x1.5397fb5da65f8p-19, 0x1.9c9ff6e77f1e5p-24, 0x1.f22d0e1a77341p-32,
    -0x1.f804cf117429fp-37
};

/* 16^j/Gamma(j + 1) and 16^j/Gamma(j + 3/2), from j = 0. */
static const double WHOLE_SERIES[104] = {
    0x1p+0, 0x1p+4, 0x1p+7, 0x1.5555555555555p+9, 0x1.5555555555555p+11, 0x1.1111111111111p+13,
    0x1.6c16c16c16c17p+14, 0x1.a01a01a01a01ap+15, 0x1.a01a01a01a01ap+16, 0x1.71de3a556c734p+17,
    0x1.27e4fb7789f5cp+18, 0x1.ae64567f544e4p+18, 0x1.1eed8eff8d898p+19, 0x1.6124613a86d09p+19,
    0x1.93974a8c07c9dp+19, 0x1.ae7f3e733b81fp+19, 0x1.ae7f3e733b81fp+19, 0x1.952c77030ad4ap+19,
    0x1.6827863b97d97p+19, 0x1.2f49b46814157p+19, 0x1.e542ba4020225p+18, 0x1.71b8ef6dcf572p+18,
    0x1.0ce396db7f853p+18, 0x1.761b41316381ap+17, 0x1.f2cf01972f578p+16, 0x1.3f3ccdd165fa9p+16,
    0x1.88e85fc6a4e5ap+15, 0x1.d1ab1c2dccea3p+14, 0x1.0a18a2635085dp+14, 0x1.259f98b4358adp+13,
    0x1.3932c5047d60ep+12, 0x1.434d2e783f5bcp+11, 0x1.434d2e783f5bcp+10, 0x1.3981254dd0d52p+9,
    0x1.2710231c0fd7ap+8, 0x1.0dc59c716d91fp+7, 0x1.df983290c2ca9p+5, 0x1.9ec8d1c94e85bp+4,
    0x1.5d4acb9c0c3abp+3, 0x1.1e99449a4bacep+2, 0x1.ca8ed42a12ae3p+0, 0x1.65e61c39d0241p-1,
    0x1.10af527530de8p-2, 0x1.95db45257e512p-4, 0x1.272b1b03fec6ap-5, 0x1.a3cb872220648p-7,
    0x1.240804f65951p-8, 0x1.8da8e0a127ebap-10, 0x1.091b406b6ff26p-11, 0x1.5a42f0dfeb086p-13,
    0x1.bb36f6e12cd78p-15, 0x1.161872bf7b823p-16, 0x1.56457989358c9p-18, 0x1.9d4f1058674dfp-20,
    0x1.e9d8f6ed83eaap-22, 0x1.1d008faac5c5p-23, 0x1.45b77f9e98e12p-25, 0x1.6db793c887b97p-27,
    0x1.938cc661b03f6p-29, 0x1.b5bfc17fa97d3p-31, 0x1.d2eeac43e7fcfp-33, 0x1.e9e56d649f768p-35,
    0x1.f9b3059128bc7p-37, 0x1.00dcf6a320e1cp-38, 0x1.00dcf6a320e1cp-40, 0x1.f9d2a2bb5471bp-43,
    0x1.ea7ead50ce01ap-45, 0x1.d48849da8f4a3p-47, 0x1.b8f8bdfae136cp-49, 0x1.99046602abcaep-51,
    0x1.75f56494ba532p-53, 0x1.5116e3adb9fb9p-55, 0x1.2ba2917dfaa6cp-57, 0x1.06b1981a48762p-59,
    0x1.c6639f500ea2dp-62, 0x1.83bed30a49edfp-64, 0x1.4685bf3115d5dp-66, 0x1.0f653132c5ae6p-68,
    0x1.bd5dda94f5a18p-71, 0x1.68cda75b82f1p-73, 0x1.20a485e2cf273p-75, 0x1.c8206e6fe560bp-78,
    0x1.64005631debbep-80, 0x1.1281cd42368abp-82, 0x1.a24be3711628bp-85, 0x1.3af3de7343e26p-87,
    0x1.d4c44522a0927p-90, 0x1.58d700d5cb749p-92, 0x1.f595d2ab567bp-95, 0x1.68b0c583d6a34p-97,
    0x1.007db446ff08p-99, 0x1.68c751f8f632ap-102, 0x1.f5f3ec7bc5d72p-105, 0x1.596e0e189e2b7p-107,
    0x1.d65f64e59b771p-110, 0x1.3ce1f3216b6dep-112, 0x1.a6829981e4928p-115, 0x1.16c503a23d142p-117,
    0x1.6c1b7275dcd65p-120, 0x1.d6c3cf76c59bap-123, 0x1.2d4a1e607e781p-125, 0x1.7dd50faf84657p-128,
    0x1.df297d187dfcdp-131, 0x1.29bb552f8772dp-133
};
static const double HALF_SERIES[104] = {
    0x1.20dd750429b6dp+0, 0x1.812746b0379e7p+3, 0x1.341f6bc02c7ecp+6, 0x1.6023e8dba090dp+8,
    0x1.390379a6c79d3p+10, 0x1.c74adf7e399edp+11, 0x1.182e13615e892p+13, 0x1.2adbd067dc4ep+14,
    0x1.19475abc1aa3cp+15, 0x1.d9bb8b57c113dp+15, 0x1.68f06a2a7ab9cp+16, 0x1.f62d19463b71cp+16,
    0x1.41648b0e3a864p+17, 0x1.7ce8f0a89136dp+17, 0x1.a4507c5012febp+17, 0x1.b1df781097bc9p+17,
    0x1.a4b9aabac1af2p+17, 0x1.80a9c0aabfb61p+17, 0x1.4cae7d1e0d968p+17, 0x1.10f83225c9821p+17,
    0x1.aa19480908991p+16, 0x1.3d18c47dcadd1p+16, 0x1.c2fb67194e074p+15, 0x1.330d35dac2be2p+15,
    0x1.910c07a590a4cp+14, 0x1.f7464fded3a19p+13, 0x1.2fdd2b64b9bd5p+13, 0x1.61964e6be618dp+12,
    0x1.8d0296edebe5fp+11, 0x1.aea7b0bca91c2p+10, 0x1.c3d5b53b7279ep+9, 0x1.cb01bc2c2305fp+8,
    0x1.c3f1f45ab8256p+7, 0x1.afb572f72287p+6, 0x1.906cf03323bc5p+5, 0x1.68f26c595d821p+4,
    0x1.3c7257fa2ee95p+3, 0x1.0e08d39b7689ap+2, 0x1.c0e373b5f6eb7p+0, 0x1.6ba80ff7deb84p-1,
    0x1.1f5561f3415bep-2, 0x1.bb1de42a0843ap-4, 0x1.4da40f2eb4e7ap-5, 0x1.eadfb82d2d781p-7,
    0x1.60fcebfdf86d6p-8, 0x1.f082b40865e03p-10, 0x1.55af4797abf52p-11, 0x1.cc600a3ad7858p-13,
    0x1.2fc0afa824a2p-14, 0x1.88bb11a8440cfp-16, 0x1.f1b7d98bbe29cp-18, 0x1.354303722b98bp-19,
    0x1.79013c46e990bp-21, 0x1.c2ff15dd341d8p-23, 0x1.08ce2452e894ep-24, 0x1.315c6a76ab565p-26,
    0x1.59e549054a02ap-28, 0x1.80ff345606b09p-30, 0x1.a53174555ca6fp-32, 0x1.c50c521b47b16p-34,
    0x1.df41ed12479bfp-36, 0x1.f2bd524922f9bp-38, 0x1.feb593bfa0be2p-40, 0x1.015d84e9a3a66p-41,
    0x1.febd8eb5db959p-44, 0x1.f30b4af422c4fp-46, 0x1.e0487654d28b8p-48, 0x1.c761263d76164p-50,
    0x1.a976cbe73467p-52, 0x1.87cb52c9db894p-54, 0x1.63abde382785bp-56, 0x1.3e5cf90916d85p-58,
    0x1.1909afb3475dep-60, 0x1.e96d2b03f7ee5p-63, 0x1.a472663dd345p-65, 0x1.6467c179eb095p-67,
    0x1.2a2b4c8775fdcp-69, 0x1.ec75c21cd6b2p-72, 0x1.917efcd4a8841p-74, 0x1.433789862a46ep-76,
    0x1.00f7ae87495cfp-78, 0x1.9394b3df77eeap-81, 0x1.3914b6faeee17p-83, 0x1.dfeeb352ad09ep-86,
    0x1.6b7fc5ecd1d4p-88, 0x1.1017c88d56b3ap-90, 0x1.92a2743d2bf3ap-93, 0x1.267f99c657bc7p-95,
    0x1.a9f0f58cca1abp-98, 0x1.30956c5ef4a21p-100, 0x1.aecada5636a43p-103, 0x1.2d51bbb0695dep-105,
    0x1.a0f5f1bb615f4p-108, 0x1.1d68012f7d845p-110, 0x1.829500405353p-113, 0x1.0312184b46957p-115,
    0x1.57a346b0c7bcfp-118, 0x1.c3227eeff5275p-121, 0x1.251f828eeaa88p-123, 0x1.79153d2e344ddp-126,
    0x1.e043ce8ee8303p-129, 0x1.2ed3bd83b97f8p-131, 0x1.7a2a225c10db2p-134, 0x1.d3ae8af4f3747p-137
};

/* Gamma(k/2), from k = 1. */
static const double HALF_GAMMA[64] = {
    0x1.c5bf891b4ef6bp+0, 0x1p+0, 0x1.c5bf891b4ef6bp-1, 0x1p+0, 0x1.544fa6d47b39p+0, 0x1p+1,
    0x1.a96390899a074p+1, 0x1.8p+2, 0x1.74371e7866c65p+3, 0x1.8p+4, 0x1.a2be0247739f2p+5, 0x1.ep+6,
    0x1.1fe2a1911f7d6p+8, 0x1.68p+9, 0x1.d3d0468bd32bdp+10, 0x1.3bp+12, 0x1.b693422315f91p+13,
    0x1.3bp+15, 0x1.d1fc76454758ap+16, 0x1.626p+18, 0x1.14ade639225cap+20, 0x1.baf8p+21,
    0x1.6b243e2afd199p+23, 0x1.308a8p+25, 0x1.05020caee5ea6p+27, 0x1.c8cfcp+28,
    0x1.97d333d1473e3p+30, 0x1.7328ccp+32, 0x1.581a33b8941c8p+34, 0x1.44c3b28p+36,
    0x1.37d7bedf4639dp+38, 0x1.30777758p+40, 0x1.2e1900e84c08p+42, 0x1.30777758p+44,
    0x1.3789c8ef8e684p+46, 0x1.437eeecd8p+48, 0x1.54beb3c603c2p+50, 0x1.6beecca73p+52,
    0x1.89fc7fdcf4586p+54, 0x1.b02b930689p+56, 0x1.e02bbbd549cbbp+58, 0x1.0e1b3be415ap+61,
    0x1.339c0454a3468p+63, 0x1.6283be9b5c62p+65, 0x1.9d59a5d1bb66bp+67, 0x1.e77526159f06cp+69,
    0x1.22a3089777c43p+72, 0x1.5e5c335f8a4cep+74, 0x1.aadf749e77e83p+76, 0x1.06c52687a7b9ap+79,
    0x1.46d3154953cdcp+81, 0x1.9a940c33f6121p+83, 0x1.047034f66ec8p+86, 0x1.4d9849ea37eebp+88,
    0x1.af59d7b8277b3p+90, 0x1.19787e5d9f316p+93, 0x1.72b1356241edep+95, 0x1.ec92dd23d6967p+97,
    0x1.4a25d38b82b7ep+100, 0x1.be6518687a785p+102, 0x1.305adf049c818p+105, 0x1.a27ec6e1f2d0dp+107,
    0x1.22169c90652b7p+110, 0x1.956ad0aae33a4p+112
};

#endif
