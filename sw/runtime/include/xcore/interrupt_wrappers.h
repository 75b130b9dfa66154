/* Interrupt handlers in C.
 *
 * DEFINE_INTERRUPT_CALLBACK(group, f, data) starts the definition of `void f(void *data)`, and
 * INTERRUPT_CALLBACK(f) is its vector, for triggerable_setup_interrupt_callback().
 *
 * DEFINE_INTERRUPT_PERMITTED(group, type, f, parameters...) starts the definition of a function of
 * up to four one-word parameters. INTERRUPT_PERMITTED(f) calls it with a kernel stack that has room
 * for any callback of the group, and masks interrupts when it returns. */
#pragma once

#include <weft/each.h>
#include <xs1.h>

/* The least size of a kernel stack, for handlers that are not callbacks. */
#ifndef LIBXCORE_KSTACK_WORDS
#define LIBXCORE_KSTACK_WORDS 0
#endif

#define INTERRUPT_CALLBACK(name) __WEFT_JOIN(__weft_callback_, name)
#define INTERRUPT_PERMITTED(name) __WEFT_JOIN(__weft_permitted_, name)

#define DECLARE_INTERRUPT_CALLBACK(name, data)       \
  __WEFT_EXTERN void INTERRUPT_CALLBACK(name)(void); \
  __WEFT_EXTERN void name(void* data)

#define DECLARE_INTERRUPT_PERMITTED(type, name, ...)         \
  __WEFT_EXTERN type INTERRUPT_PERMITTED(name)(__VA_ARGS__); \
  __WEFT_EXTERN type name(__VA_ARGS__)

#define DEFINE_INTERRUPT_CALLBACK(group, name, data)                                     \
  __WEFT_WRAPPER(__WEFT_STRING(INTERRUPT_CALLBACK(name)),                                \
                 __WEFT_CALLBACK_CODE(__WEFT_STRING(name), __WEFT_KERNEL_WORDS(group))); \
  DECLARE_INTERRUPT_CALLBACK(name, data)

#define DEFINE_INTERRUPT_PERMITTED(group, type, name, ...)                                \
  __WEFT_WRAPPER(__WEFT_STRING(INTERRUPT_PERMITTED(name)),                                \
                 __WEFT_PERMITTED_CODE(__WEFT_STRING(name), __WEFT_KERNEL_WORDS(group))); \
  DECLARE_INTERRUPT_PERMITTED(type, name, __VA_ARGS__)

/* ---- How it is done ---- */

/* The linker makes this symbol the largest of the values that `.stack_group` gives it. */
#define __WEFT_KERNEL_WORDS(group) "__weft_kernel_words_" __WEFT_STRING(group)

// clang-format off
#define __WEFT_WRAPPER(symbol, code)                \
  __asm__(".text\n"                                 \
          ".align 2\n"                              \
          ".globl " symbol "\n"                     \
          ".type " symbol ", @function\n"           \
          ".cc_top " symbol ".function, " symbol "\n" \
          symbol ":\n"                              \
          code                                      \
          ".cc_bottom " symbol ".function\n"        \
          ".size " symbol ", . - " symbol "\n")

/* Saves the registers that a C function may change. */
#define __WEFT_CALLBACK_CODE(function, kernel_words)               \
  ".stack_group " kernel_words ", __weft_callback_" function ".nstackwords\n" \
  ".stack_extra 7\n"                                               \
  "kentsp 7\n"                                                     \
  "stw r0, sp[1]; stw r1, sp[2]; stw r2, sp[3]; stw r3, sp[4]\n"   \
  "stw r11, sp[5]; stw lr, sp[6]\n"                                \
  "get r11, ed; mov r0, r11\n"                                     \
  "bl " function "\n"                                              \
  "ldw r0, sp[1]; ldw r1, sp[2]; ldw r2, sp[3]; ldw r3, sp[4]\n"   \
  "ldw r11, sp[5]; ldw lr, sp[6]\n"                                \
  "krestsp 7\n"                                                    \
  "kret\n"

/* The kernel stack is the top of this frame. Only KRESTSP can set KSP, and it also loads SP. */
#define __WEFT_PERMITTED_CODE(function, kernel_words)                         \
  ".stack_group " kernel_words ", " __WEFT_STRING(LIBXCORE_KSTACK_WORDS) "\n" \
  ".stack_extra " kernel_words " + 2\n"                                       \
  "entsp 1\n"                                                                 \
  "ldc r11, 4 * (" kernel_words " + 1)\n"                                     \
  "stw r0, sp[0]\n"                                                           \
  "ldaw r0, sp[0]; sub r11, r0, r11\n"                                        \
  "ldw r0, sp[0]; stw r11, sp[0]\n"                                           \
  "krestsp 0\n"                                                               \
  "bl " function "\n"                                                         \
  "clrsr 1 << " __WEFT_STRING(WEFT_SR_IEBLE) "\n"                             \
  "ldaw sp, sp[" kernel_words " + 1]\n"                                       \
  "retsp 1\n"
// clang-format on
