// long double is double, so these are other names for the same functions.
#define SAME(name) .globl name##l; .set name##l, name;

SAME(acos) SAME(acosh) SAME(asin) SAME(asinh) SAME(atan) SAME(atan2) SAME(atanh) SAME(cbrt)
SAME(ceil) SAME(copysign) SAME(cos) SAME(cosh) SAME(erf) SAME(erfc) SAME(exp) SAME(exp2)
SAME(expm1) SAME(fabs) SAME(fdim) SAME(floor) SAME(fma) SAME(fmax) SAME(fmin) SAME(fmod)
SAME(frexp) SAME(hypot) SAME(ilogb) SAME(ldexp) SAME(lgamma) SAME(llrint) SAME(llround)
SAME(log) SAME(log10) SAME(log1p) SAME(log2) SAME(logb) SAME(lrint) SAME(lround) SAME(modf)
SAME(nan) SAME(nearbyint) SAME(nextafter) SAME(pow) SAME(remainder) SAME(remquo) SAME(rint)
SAME(round) SAME(scalbln) SAME(scalbn) SAME(sin) SAME(sinh) SAME(sqrt) SAME(tan) SAME(tanh)
SAME(tgamma) SAME(trunc)
SAME(drem) SAME(exp10) SAME(finite) SAME(pow10) SAME(sincos)

SAME(cabs) SAME(cacos) SAME(cacosh) SAME(carg) SAME(casin) SAME(casinh) SAME(catan) SAME(catanh)
SAME(ccos) SAME(ccosh) SAME(cexp) SAME(cimag) SAME(clog) SAME(clog10) SAME(conj) SAME(cpow)
SAME(cproj) SAME(creal) SAME(csin) SAME(csinh) SAME(csqrt) SAME(ctan) SAME(ctanh)
