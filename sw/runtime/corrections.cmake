# The faults of picolibc that a few words mend. Code with worse ones is replaced, in libc/ and libm/.

# A signed comparison finds a carry where there is none.
foreach(function ceil floor)
  correct(${libm}/math/s_${function}.c "(j < i1)" "((uint32_t) j < (uint32_t) i1)")
endforeach()

# A large number's mask is shifted by more than its width.
correct(${libm}/common/sf_trunc.c "if (exp < 0)" "if (exp > 22) return x; else if (exp < 0)")
correct(${libm}/common/s_trunc.c "if (exp < 0)" "if (exp > 51) return x; else if (exp < 0)")

# The low word is shifted in 32 bits, and loses its top.
correct(${libm}/common/s_llround.c "(lsw << " "((long long) lsw << ")

# A subnormal remainder is given its sign twice.
correct(${libm}/common/s_remquo.c "hx = sx" "hx = 0")

# These split a number in two, so that a product with its head is exact. The heads are too long.
correct(${libm}/math/s_pow.c "1.44269502162933349609e+00" "0x1.71547p0") # 1 / log(2)
correct(${libm}/math/s_pow.c "1.92596299112661746887e-08" "0x6.52b82fe1777d1p-24")
correct(${libm}/math/sf_pow.c "9.6179199219e-01" "0.9619140625") # 2 / (3 log(2))
correct(${libm}/math/sf_pow.c "4.7017383622e-06" "-1.173685740244e-4")
correct(${libm}/math/sf_pow.c "((ix >> 1) | 0x20000000) + 0x0040000 "
        "((ix >> 1 & 0xfffff000) | 0x20000000) + 0x00400000 ")
correct(${libm}/math/sf_pow.c "(t, is & 0xfffff000)" "(t, is & 0xffff8000)")
correct(${libm}/math/sf_erf.c "ix & 0xfffff000" "ix & 0xffffe000")

# These change from one method to another at the wrong argument.
correct(${libm}/math/sf_pow.c "0x3f7ffff4" "0x3f7ffff3")
correct(${libm}/math/srf_lgamma.c "0x1c800000" "0x30800000")
correct(${libm}/math/sf_j1.c "ix >= 0x40200000" "ix >= 0x41000000")
foreach(function j0 j1)
  correct(${libm}/math/sf_${function}.c "0x40f71c58" "0x409173eb") # 4.5454
endforeach()

# Without one more step of Newton's method, it misses even the root of a cube.
correct(${libm}/common/sf_cbrt.c "t*=G+F/(s+E+D/s);" "t*=G+F/(s+E+D/s); t+=(x/(t*t)-t)/3;")

# The recurrence is scaled by j0, which has few right digits near its zeros. j1 is large there.
correct(${libm}/math/s_jn.c "(t * j0(x) / b)" "fabs(b) < fabs(a) ? t * j1(x) / a : t * j0(x) / b")
correct(${libm}/math/sf_jn.c "(t * j0f(x) / b)"
        "fabsf(b) < fabsf(a) ? t * j1f(x) / a : t * j0f(x) / b")

# An overflow does not set errno, and yn's pole has the wrong sign for an odd order below 0.
correct(${libm}/math/s_pow.c "return one / x;" "return check_oflow(one / x);")
correct(${libm}/math/sf_pow.c "return one / x;" "return check_oflowf(one / x);")
correct(${libm}/math/s_jn.c "divzero(1)" "divzero(n % 2 != -1)")
correct(${libm}/math/sf_jn.c "divzerof(1)" "divzerof(n % 2 != -1)")
correct(${libm}/math/s_jn.c "if (sign > 0)" "b = check_oflow(b); if (sign > 0)")
correct(${libm}/math/sf_jn.c "if (sign > 0)" "b = check_oflowf(b); if (sign > 0)")

# The last second of 1969 is taken for a failure, which only a year out of range is.
correct(${libc}/time/mktime.c "(tim == (time_t) -1)" "(tim == (time_t) -1 && tim_p->tm_year != 69)")

# This macro hides the function, and is not exact even for a power of two.
correct(${libc}/include/math.h "#define log2(x) (log (x) / _M_LN2)" "")

# C11's way to write a complex number with an infinite or negative zero part is missing.
correct(${libc}/include/complex.h "__BEGIN_DECLS" [[
#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
#define CMPLXF(x, y) __builtin_complex((float)(x), (float)(y))
#define CMPLXL(x, y) __builtin_complex((long double)(x), (long double)(y))
__BEGIN_DECLS]])

# So is C11's clock.
correct(${libc}/include/time.h "clock (void);" [[clock (void);
#define TIME_UTC 1
int timespec_get (struct timespec *, int);]])

# These are no faults. They tell `weft timing` how often a loop can run, where it cannot count that.
macro(bound_loop file most loop)
  correct(${file} "${loop}" "\n#include <weft/timing.h>\nWEFT_BOUNDED(${most}, ${loop})")
endmacro()
bound_loop(${libm}/math/sf_sqrt.c 23 "for (i = 0; (ix & 0x00800000L) == 0; i++)")
bound_loop(${libm}/math/sf_sqrt.c 25 "while (r != 0)")
bound_loop(${libm}/math/s_sqrt.c 32 "while (r != 0)")
bound_loop(${libm}/math/s_sqrt.c 2 "while (ix0 == 0)")
bound_loop(${libm}/math/s_sqrt.c 20 "for (i = 0; (ix0 & 0x00100000) == 0; i++)")
bound_loop(${compiler_rt}/lib/builtins/powisf2.c 32 "while (1)")
bound_loop(${compiler_rt}/lib/builtins/powidf2.c 32 "while (1)")
