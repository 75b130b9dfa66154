/* What the other headers are made of: one macro for each shape of resource instruction. */
#pragma once

#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#include <weft/arch.h>
#include <weft/protocol.h>

#ifdef __cplusplus
#define __WEFT_EXTERN extern "C"
#else
#define __WEFT_EXTERN extern
#endif

/* Inlined even at -O0, so that a call costs the instructions that it names. Reports give the
 * caller's source line. */
#define __WEFT_INLINE static __inline__ __attribute__((__always_inline__, __nodebug__, __unused__))

#define __WEFT_STRING_(...) #__VA_ARGS__
#define __WEFT_STRING(...) __WEFT_STRING_(__VA_ARGS__)

typedef unsigned resource_t;

/* Threads hand memory to each other through resources, so each of these is a compiler barrier. */
#define __WEFT_ASM(text, ...) __asm__ __volatile__(text : : __VA_ARGS__ : "memory")
#define __WEFT_ACT(name, resource) __WEFT_ASM(name " res[%0]", "r"(resource))
#define __WEFT_PUT(name, resource, value) \
  __WEFT_ASM(name " res[%0], %1", "r"(resource), "r"((uint32_t)(value)))
#define __WEFT_PUT_CONSTANT(name, resource, value) \
  __WEFT_ASM(name " res[%0], %1", "r"(resource), "n"(value))
#define __WEFT_SETC(resource, value) __WEFT_PUT_CONSTANT("setc", resource, value)
#define __WEFT_RESULT(text, operand)                                  \
  __extension__({                                                     \
    uint32_t __result;                                                \
    __asm__ __volatile__(text : "=r"(__result) : operand : "memory"); \
    __result;                                                         \
  })
#define __WEFT_GET(name, resource) __WEFT_RESULT(name " %0, res[%1]", "r"(resource))
#define __WEFT_ALLOCATE(type) __WEFT_RESULT("getr %0, %1", "n"(type))

/* For the instructions that take an operand in r11. */
#define __WEFT_PUT_R11(name, resource, value)                    \
  do {                                                           \
    register uint32_t __r11 __asm__("r11") = (uint32_t)(value);  \
    __WEFT_ASM(name " res[%0], r11", "r"(resource), "r"(__r11)); \
  } while (0)

/* The bits of the status register that `mask` selects. */
#define __WEFT_STATUS(mask)                                          \
  __extension__({                                                    \
    register uint32_t __r11 __asm__("r11");                          \
    __asm__ __volatile__("getsr r11, %1" : "=r"(__r11) : "n"(mask)); \
    __r11;                                                           \
  })

/* A word of the start block. */
#define __WEFT_BLOCK(index) (((const uint32_t*)(WEFT_RAM_BASE + WEFT_BLOCK_OFFSET))[index])
