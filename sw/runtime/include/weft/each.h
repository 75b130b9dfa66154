/* Applies a macro to each item of a list, for PAR_JOBS and SELECT_RES. */
#pragma once

#define __WEFT_JOIN_(a, b) a##b
#define __WEFT_JOIN(a, b) __WEFT_JOIN_(a, b)
#define __WEFT_UNPACK(...) __VA_ARGS__
#define __WEFT_COMMA() ,
#define __WEFT_NOTHING()

/* m(context, n, item) for up to 32 items, with s() between them. n counts down to 1. */
#define __WEFT_EACH(m, s, context, ...) \
  __WEFT_JOIN(__WEFT_EACH_, __WEFT_COUNT(__VA_ARGS__))(m, s, context, __VA_ARGS__)

#define __WEFT_COUNT(...)                                                                        \
  __WEFT_COUNT_(__VA_ARGS__, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, \
                15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define __WEFT_COUNT_(_1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, _16, _17, \
                      _18, _19, _20, _21, _22, _23, _24, _25, _26, _27, _28, _29, _30, _31, _32,  \
                      n, ...)                                                                     \
  n

#define __WEFT_EACH_1(m, s, c, x) m(c, 1, x)
#define __WEFT_EACH_2(m, s, c, x, ...) m(c, 2, x) s() __WEFT_EACH_1(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_3(m, s, c, x, ...) m(c, 3, x) s() __WEFT_EACH_2(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_4(m, s, c, x, ...) m(c, 4, x) s() __WEFT_EACH_3(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_5(m, s, c, x, ...) m(c, 5, x) s() __WEFT_EACH_4(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_6(m, s, c, x, ...) m(c, 6, x) s() __WEFT_EACH_5(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_7(m, s, c, x, ...) m(c, 7, x) s() __WEFT_EACH_6(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_8(m, s, c, x, ...) m(c, 8, x) s() __WEFT_EACH_7(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_9(m, s, c, x, ...) m(c, 9, x) s() __WEFT_EACH_8(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_10(m, s, c, x, ...) m(c, 10, x) s() __WEFT_EACH_9(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_11(m, s, c, x, ...) m(c, 11, x) s() __WEFT_EACH_10(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_12(m, s, c, x, ...) m(c, 12, x) s() __WEFT_EACH_11(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_13(m, s, c, x, ...) m(c, 13, x) s() __WEFT_EACH_12(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_14(m, s, c, x, ...) m(c, 14, x) s() __WEFT_EACH_13(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_15(m, s, c, x, ...) m(c, 15, x) s() __WEFT_EACH_14(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_16(m, s, c, x, ...) m(c, 16, x) s() __WEFT_EACH_15(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_17(m, s, c, x, ...) m(c, 17, x) s() __WEFT_EACH_16(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_18(m, s, c, x, ...) m(c, 18, x) s() __WEFT_EACH_17(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_19(m, s, c, x, ...) m(c, 19, x) s() __WEFT_EACH_18(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_20(m, s, c, x, ...) m(c, 20, x) s() __WEFT_EACH_19(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_21(m, s, c, x, ...) m(c, 21, x) s() __WEFT_EACH_20(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_22(m, s, c, x, ...) m(c, 22, x) s() __WEFT_EACH_21(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_23(m, s, c, x, ...) m(c, 23, x) s() __WEFT_EACH_22(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_24(m, s, c, x, ...) m(c, 24, x) s() __WEFT_EACH_23(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_25(m, s, c, x, ...) m(c, 25, x) s() __WEFT_EACH_24(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_26(m, s, c, x, ...) m(c, 26, x) s() __WEFT_EACH_25(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_27(m, s, c, x, ...) m(c, 27, x) s() __WEFT_EACH_26(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_28(m, s, c, x, ...) m(c, 28, x) s() __WEFT_EACH_27(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_29(m, s, c, x, ...) m(c, 29, x) s() __WEFT_EACH_28(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_30(m, s, c, x, ...) m(c, 30, x) s() __WEFT_EACH_29(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_31(m, s, c, x, ...) m(c, 31, x) s() __WEFT_EACH_30(m, s, c, __VA_ARGS__)
#define __WEFT_EACH_32(m, s, c, x, ...) m(c, 32, x) s() __WEFT_EACH_31(m, s, c, __VA_ARGS__)
