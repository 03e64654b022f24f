/* Written by generate.py. Do not edit. */

#if SINGLE

/* The roots of Ei and of li. */
static const double EI_ROOT_HIGH = 0x1.7d7296p-2;
static const double EI_ROOT_LOW = -0x1.a96940786cd9ep-27;
static const double LI_ROOT_HIGH = 0x1.738cfp+0;
static const double LI_ROOT_LOW = -0x1.b382bb66f4e62p-25;
static const double LOG_EI_ROOT_HIGH = -0x1.f99962p-1;
static const double LOG_EI_ROOT_LOW = -0x1.f6441ce7c71d7p-29;

/* Ei(-x) - log(x) on [0, 0.25], constant first. Relative error 0.069 eps. */
#define EI_NEGATIVE_TERMS 5
static const float EI_NEGATIVE[5] = {
    0x1.2788dp-1f, -0x1.ffffecp-1f, 0x1.fff62cp-3f, -0x1.c5608ep-5f, 0x1.350c94p-7f
};

/* (Ei(x) - log(x/root))/(x - root) on [0, 4], constant first. Relative error 0.014 eps. */
#define EI_SMALL_TERMS 11
static const float EI_SMALL[11] = {
    0x1.19f5e2p+0f, 0x1.16c3bap-2f, 0x1.e8e79ap-5f, 0x1.6aa3e4p-7f, 0x1.cec8d2p-10f,
    0x1.e8778ap-13f, 0x1.3055fcp-15f, 0x1.d3b7bap-23f, 0x1.35b492p-20f, -0x1.d6025p-24f,
    0x1.d3218p-27f
};

/* x exp(-x) Ei(x) as polynomials in v = 4 start/x - 3, on pieces that start at 4, 8, 16, 32
   and 64. Each row of eight is one power of v, indexed by the last three bits of the start's
   biased exponent. Relative error 0.0073 eps. */
#define EI_LARGE_TERMS 11
static const float EI_LARGE[88] = {
    0x0p+0f, 0x1.53b15p+0f, 0x1.1ecccp+0f, 0x1.0d52a8p+0f, 0x1.064d9ap+0f, 0x1.0312aap+0f, 0x0p+0f,
    0x0p+0f, 0x0p+0f, 0x1.1c72bep-3f, 0x1.bd226ap-5f, 0x1.3dd518p-6f, 0x1.1ae75cp-7f, 0x1.0cacfp-8f,
    0x0p+0f, 0x0p+0f, 0x0p+0f, -0x1.42d894p-6f, 0x1.d7553p-8f, 0x1.b1fca6p-11f, 0x1.42a616p-13f,
    0x1.1dced6p-15f, 0x0p+0f, 0x0p+0f, 0x0p+0f, -0x1.6907d8p-7f, 0x1.07de9p-11f, 0x1.11cdaap-14f,
    0x1.257ce8p-18f, 0x1.d447eep-22f, 0x0p+0f, 0x0p+0f, 0x0p+0f, 0x1.9fce1ep-9f, -0x1.d333ep-12f,
    0x1.2dbf0ep-17f, 0x1.7d44cap-23f, 0x1.06e9bp-27f, 0x0p+0f, 0x0p+0f, 0x0p+0f, 0x1.a8db3p-13f,
    -0x1.8bfcfcp-14f, 0x1.ab100cp-20f, 0x1.4ed29ep-27f, 0x1.7bd7a8p-33f, 0x0p+0f, 0x0p+0f, 0x0p+0f,
    -0x1.77346p-12f, 0x1.68d8e8p-15f, 0x1.599f18p-24f, 0x1.831db2p-31f, 0x1.5366b4p-38f, 0x0p+0f,
    0x0p+0f, 0x0p+0f, 0x1.df8c72p-14f, 0x1.344dd6p-18f, -0x1.fd012cp-24f, 0x1.250b1cp-34f,
    0x1.6d4c2ap-43f, 0x0p+0f, 0x0p+0f, 0x0p+0f, -0x1.596106p-17f, -0x1.4e1ddcp-18f,
    -0x1.4a072cp-25f, 0x1.2a4808p-37f, 0x1.ce51b4p-48f, 0x0p+0f, 0x0p+0f, 0x0p+0f, -0x1.4a1b24p-17f,
    0x1.64cc94p-22f, 0x1.306d7ap-28f, 0x1.b4e5e4p-40f, 0x1.3c947ap-52f, 0x0p+0f, 0x0p+0f, 0x0p+0f,
    0x1.2655c2p-18f, 0x1.68abd4p-22f, 0x1.ccb06ep-29f, 0x1.3a043ap-42f, 0x1.46a36ep-57f, 0x0p+0f,
    0x0p+0f
};

#else

/* The roots of Ei and of li. */
static const double EI_ROOT_HIGH = 0x1.7d72952b4b5fcp-2;
static const double EI_ROOT_LOW = 0x1.e4c986021c6f2p-57;
static const double LI_ROOT_HIGH = 0x1.738cef263ea25p+0;
static const double LI_ROOT_LOW = -0x1.bd39894e88b11p-55;
static const double LOG_EI_ROOT_HIGH = -0x1.f999621f6441dp-1;
static const double LOG_EI_ROOT_LOW = 0x1.838e28865e6dcp-57;

/* Ei(-x) - log(x) on [0, 0.25], constant first. Relative error 0.1 eps. */
#define EI_NEGATIVE_TERMS 9
static const double EI_NEGATIVE[9] = {
    0x1.2788cfc6fb619p-1, -0x1.fffffffffffd1p-1, 0x1.fffffffffb19p-3, -0x1.c71c71c3f613ap-5,
    0x1.55555451928dfp-7, -0x1.b4e7bd2e3a3cep-10, 0x1.e55f98ee0fc19p-13, -0x1.d909eccc54817p-16,
    0x1.747d325244118p-19
};

/* (Ei(x) - log(x/root))/(x - root) on [0, 4], constant first. Relative error 0.021 eps. */
#define EI_SMALL_TERMS 18
static const double EI_SMALL[18] = {
    0x1.19f5e1b267e52p+0, 0x1.16c3c088da9dfp-2, 0x1.e8e549530195ap-5, 0x1.6ac79f8dc19cp-7,
    0x1.cc95ebbfd9825p-10, 0x1.fc88075868d04p-13, 0x1.efa83798ef133p-16, 0x1.aff1246fcd6a9p-19,
    0x1.541fab70c52d7p-22, 0x1.e8b16a7520859p-26, 0x1.40d8f3fb057f2p-29, 0x1.92ebdf030063ap-33,
    0x1.8484f9118cd77p-37, 0x1.660ac23d9ece2p-40, -0x1.2294b94543a8dp-45, 0x1.060de27532fd3p-46,
    -0x1.e4fe48667cedp-51, 0x1.021cd34b44d0ep-54
};

/* x exp(-x) Ei(x) as polynomials in v = 4 start/x - 3, on pieces that start at 4, 8, 16, 32
   and 64. Each row of eight is one power of v, indexed by the last three bits of the start's
   biased exponent. Relative error 0.0083 eps. */
#define EI_LARGE_TERMS 22
static const double EI_LARGE[176] = {
    0x0p+0, 0x1.53b1507f71e16p+0, 0x1.1eccbf61626dcp+0, 0x1.0d52a7b9ed391p+0, 0x1.064d9a25d4775p+0,
    0x1.0312aa12a4284p+0, 0x0p+0, 0x0p+0, 0x0p+0, 0x1.1c72bea440654p-3, 0x1.bd226ac7a519p-5,
    0x1.3dd5177ca0acep-6, 0x1.1ae75c0a91b54p-7, 0x1.0cacef94dcdedp-8, 0x0p+0, 0x0p+0, 0x0p+0,
    -0x1.42d89437e90cfp-6, 0x1.d7552fe51fd0fp-8, 0x1.b1fca5db0c3ap-11, 0x1.42a615538ce04p-13,
    0x1.1dced53fa1cdcp-15, 0x0p+0, 0x0p+0, 0x0p+0, -0x1.6909d07af547ap-7, 0x1.07da85416b7adp-11,
    0x1.11cd97a2b7a67p-14, 0x1.257ce90063fb8p-18, 0x1.d447ed3b08c8ep-22, 0x0p+0, 0x0p+0, 0x0p+0,
    0x1.9fceba30be8f8p-9, -0x1.d3332750b2135p-12, 0x1.2dbe6d49b38a9p-17, 0x1.7d44ca8468e67p-23,
    0x1.06e9afc5a6e9ap-27, 0x0p+0, 0x0p+0, 0x0p+0, 0x1.aba335e63e302p-13, -0x1.8b4609d5275a2p-14,
    0x1.ab2b2bf7907fp-20, 0x1.4ed2466a73b93p-27, 0x1.7bd7a28b423a2p-33, 0x0p+0, 0x0p+0, 0x0p+0,
    -0x1.7751a3050fa69p-12, 0x1.68b6b538b5ff9p-15, 0x1.5b664bc53c7ep-24, 0x1.831f10a14be2fp-31,
    0x1.5365428395a0ep-38, 0x0p+0, 0x0p+0, 0x0p+0, 0x1.d2a14549c79c5p-14, 0x1.19afefe91597bp-18,
    -0x1.0088885664cebp-23, 0x1.25741c7664f83p-34, 0x1.6d42c7aabebdcp-43, 0x0p+0, 0x0p+0, 0x0p+0,
    -0x1.4fed333a8ebe4p-17, -0x1.4b6a53279018cp-18, -0x1.5255ca8c54ed5p-25, 0x1.2989f437834e1p-37,
    0x1.d0a3b8440941cp-48, 0x0p+0, 0x0p+0, 0x0p+0, -0x1.bf1565af02428p-18, 0x1.8f58f3cf69cebp-21,
    0x1.785dd3348d421p-28, 0x1.97d9387e630cp-40, 0x1.588ecb09e3f06p-52, 0x0p+0, 0x0p+0, 0x0p+0,
    0x1.0edb185afef08p-18, 0x1.3468379c50711p-22, 0x1.2bf11667dce35p-28, 0x1.4edd51b5d6c07p-42,
    0x1.26eab2a60dd5dp-56, 0x0p+0, 0x0p+0, 0x0p+0, -0x1.4db6d1db501bbp-20, -0x1.627eea8df6d3ap-23,
    -0x1.17e62ed3adf01p-31, 0x1.b895ef122e761p-45, 0x1.213e4e7e3651ep-60, 0x0p+0, 0x0p+0, 0x0p+0,
    0x1.ab6e0191fe25dp-23, 0x1.d4e2caa658b49p-26, -0x1.cee8e8b8c711p-32, -0x1.015a836bff3bp-48,
    0x1.436e2c71e4f62p-64, 0x0p+0, 0x0p+0, 0x0p+0, 0x1.d27e818b91578p-26, 0x1.da17de36b305bp-28,
    0x1.93c9575a6102ep-34, -0x1.de159b66a4f12p-48, 0x1.9b205976862fdp-68, 0x0p+0, 0x0p+0, 0x0p+0,
    -0x1.2956d24a53053p-25, -0x1.7916b11104585p-28, 0x1.119bc59b3c37fp-35, -0x1.2f5a18208a259p-49,
    0x1.28e3bb39c1029p-71, 0x0p+0, 0x0p+0, 0x0p+0, 0x1.07cebc56ad7d6p-26, 0x1.a28fa5a3de1c1p-30,
    -0x1.04f27843beba3p-36, 0x1.c375e0402174p-55, 0x1.e90348f8819ccp-75, 0x0p+0, 0x0p+0, 0x0p+0,
    -0x1.36949fb73cdacp-28, -0x1.7f919bbf7a84cp-34, -0x1.669a1a92b637ep-42, 0x1.087b33011922ap-52,
    0x1.cd7ab8f2ac026p-78, 0x0p+0, 0x0p+0, 0x0p+0, 0x1.e7ce0b4b86287p-31, -0x1.11e719c5723dcp-33,
    0x1.cc3bd9095ce7ap-40, 0x1.5e4a7413a40d6p-55, 0x1.e5379b8762586p-81, 0x0p+0, 0x0p+0, 0x0p+0,
    -0x1.5308895e9e3acp-34, 0x1.4c34df2ddab5p-34, -0x1.757d3ab7b156dp-42, -0x1.403da4602f14cp-56,
    0x1.fd5c8069c56b8p-84, 0x0p+0, 0x0p+0, 0x0p+0, -0x1.698b0105ccdadp-34, -0x1.4cdfc3d3f7d06p-36,
    -0x1.86e1aec5f0f8cp-44, -0x1.899678bb70015p-58, 0x1.bfb12fd6a2ceap-87, 0x0p+0, 0x0p+0, 0x0p+0,
    0x1.64f6ac9b94001p-34, -0x1.d7ef7aecce803p-39, 0x1.699a4d8aaffffp-45, 0x1.176dc01952809p-60,
    0x1.0b725fa57b4a3p-90, 0x0p+0, 0x0p+0, 0x0p+0, -0x1.a020d1d2793fep-36, 0x1.47723d722f1f1p-39,
    -0x1.e76eb617f1972p-50, 0x1.ccd04d814012bp-62, 0x1.3582ca2552816p-95, 0x0p+0, 0x0p+0
};

#endif
