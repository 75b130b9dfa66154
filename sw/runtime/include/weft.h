/* What Weft adds to the XMOS API. */
#pragma once

#include <weft/base.h>
#include <weft/each.h>
#include <xs1.h>

/* ---- The system ---- */

__WEFT_INLINE unsigned weft_core_index(void) { return __WEFT_BLOCK(WEFT_BLOCK_CORE_INDEX); }
__WEFT_INLINE unsigned weft_core_count(void) { return __WEFT_BLOCK(WEFT_BLOCK_CORE_COUNT); }
__WEFT_INLINE unsigned weft_ref_hz(void) { return XS1_TIMER_HZ; }

/* A core's address on the fabric, and that of its channel end `n`. Both trap on a core that does
 * not exist. */
__WEFT_EXTERN unsigned weft_tile_id(unsigned __core_index);
__WEFT_EXTERN resource_t weft_chanend_id(unsigned __core_index, unsigned __n);

/* Returns when one thread of every core has called it, and all that they printed has been shown. */
__WEFT_EXTERN void weft_barrier(void);

/* `weft run --stats` reports the time between these two calls apart from the whole run. */
__WEFT_EXTERN void weft_stats_begin(void);
__WEFT_EXTERN void weft_stats_end(void);

/* ---- Threads ---- */

/* The class of the calling thread. `main` starts as a burst thread, and all others as timed. */
__WEFT_INLINE void weft_become_burst(void) { __WEFT_ASM("setsr %0", "n"(1 << WEFT_SR_BURST)); }
__WEFT_INLINE void weft_become_timed(void) { __WEFT_ASM("clrsr %0", "n"(1 << WEFT_SR_BURST)); }

/* Gives the caller every nth cycle, for n of 2, 4 or 8, and turns fixed slots on; 0 gives the pace
 * up. Returns 1, or returns 0 and changes nothing if the other timed threads would be left without
 * a slot each, or the core cannot pace. */
__WEFT_EXTERN int weft_set_pace(unsigned __n);

/* At file scope: states the stack that a function needs, with all that it calls, where the linker
 * cannot work it out (recursion, alloca). */
#define WEFT_STACK_WORDS(function, words) __WEFT_BOUND(function, "nstackwords", words)

/* Or: at most this many calls of the function are active at once. */
#define WEFT_RECURSION_DEPTH(function, levels) __WEFT_BOUND(function, "maxdepth", levels)

/* Only an operand gives the symbol of a C++ function, and only within a function are there any. */
#ifdef __cplusplus
#define __WEFT_BOUND(function, kind, value)                                         \
  static __attribute__((__used__)) void __WEFT_JOIN(__weft_bound_, __COUNTER__)() { \
    __asm__(".set %0." kind ", %1" : : "i"(function), "n"(value));                  \
  }                                                                                 \
  static_assert(true, "")
#else
#define __WEFT_BOUND(function, kind, value) \
  __asm__(".set " #function "." kind ", " __WEFT_STRING(value))
#endif

/* ---- Modes of the core ---- */

__WEFT_INLINE void __weft_set_mode(unsigned __bit, int __on) {
  const unsigned __others = getps(WEFT_PS_CTRL) & ~(1u << __bit);
  __WEFT_ASM("set ps[%0], %1", "r"(WEFT_PS_CTRL), "r"(__others | (unsigned)(__on != 0) << __bit));
}

/* Gives each timed thread fixed issue slots, so that no other thread can move its timing. */
__WEFT_INLINE void weft_set_fixed_slots(int __on) { __weft_set_mode(WEFT_CTRL_FIXED_SLOTS, __on); }

/* Lets other cores read and write this core's RAM: see <weft/remote.h>. */
__WEFT_INLINE void weft_allow_remote(int __on) { __weft_set_mode(WEFT_CTRL_REMOTE, __on); }

/* ---- Modes of ports, clock blocks and channel ends ---- */

/* Applies any WEFT_SETC_* control word, such as WEFT_SETC_DIR_IN or WEFT_SETC_DRIVE_PULL_UP. */
__WEFT_INLINE void weft_set_control(resource_t __resource, unsigned __word) {
  __WEFT_PUT("setc", __resource, __word);
}

/* Makes input from a port wait for a WEFT_SETC_COND_* condition on `value`: EQ, NEQ, GR, LS or
 * TRANSITION. port_clear_trigger_in() removes it. */
__WEFT_INLINE void weft_port_set_condition(resource_t __port, unsigned __condition,
                                           uint32_t __value) {
  weft_set_control(__port, __condition);
  __WEFT_PUT("setd", __port, __value);
}

/* Applies WEFT_SETC_PIN_DELAY to a port, or WEFT_SETC_RISE_DELAY or _FALL_DELAY to a clock block.
 */
__WEFT_INLINE void weft_set_delay(resource_t __resource, unsigned __delay, unsigned __cycles) {
  weft_set_control(__resource, XS1_SETC_VALUE_SET(__delay, __cycles));
}

/* ---- The CRC instructions ---- */

/* Each shifts data into the top of `crc`, lowest bit first. */
__WEFT_INLINE uint32_t weft_crc_word(uint32_t __crc, uint32_t __data, uint32_t __polynomial) {
  __asm__("crc32 %0, %1, %2" : "+r"(__crc) : "r"(__data), "r"(__polynomial));
  return __crc;
}

__WEFT_INLINE uint32_t weft_crc_byte(uint32_t __crc, uint8_t __data, uint32_t __polynomial) {
  uint32_t __rest;
  __asm__("crc8 %0, %1, %2, %3"
          : "+&r"(__crc), "=r"(__rest)
          : "r"((uint32_t)__data), "r"(__polynomial));
  return __crc;
}
