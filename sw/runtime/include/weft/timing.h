/* Deadlines and bounds of loops, which `weft timing` proves. In optimised code none of these
 * emits an instruction. Every number is a constant expression. docs/timing.md has the rules.
 *
 *     WEFT_BOUNDED(32, for (int i = 0; i < n; i++)) {
 *       WEFT_EACH_ROUND(bit, WEFT_NS(200));
 *       ...
 *     }
 *     WEFT_DEADLINE_END(bit);
 */
#pragma once

#include <weft/each.h>

/* ---- Limits ---- */

/* These must hold for every thread that can run the code. */
#define WEFT_NS(time) (ns, time, -1)
#define WEFT_CYCLES(count) (cycles, count, -1)

/* For a driver that checks its caller at run time: the limit is proved for pace 2, 4 or 8, or with
 * 0 for a timed thread, whichever threads this program runs the code in. */
#define WEFT_AT_PACE(pace, limit) __WEFT_APPLY(__WEFT_AT_PACE, (pace, __WEFT_UNPACK limit))

/* ---- Deadlines. Each takes one or more limits. A name is private to its source file. ---- */

/* From here to WEFT_DEADLINE_END(name), with the time that it takes to wake from one pause. */
#define WEFT_DEADLINE(name, ...) __WEFT_LIMITS(deadline, name, __VA_ARGS__)

/* From here until the thread is here again, or at WEFT_DEADLINE_END(name). */
#define WEFT_EACH_ROUND(name, ...) __WEFT_LIMITS(each_round, name, __VA_ARGS__)

#define WEFT_DEADLINE_END(name) __WEFT_MARK(end, name, cycles, 0, -1)

/* In a handler of SELECT_RES: from the wait, through this handler, and back to the wait. */
#define WEFT_EVENT_DEADLINE(...) __WEFT_LIMITS(each_event, event, __VA_ARGS__)

/* ---- Loops ---- */

/* For assembly: the second runs at most `most` times after each run of the first. */
#define WEFT_LOOP_ENTRY(name, most) __WEFT_MARK(loop_entry, name, cycles, most, -1)
#define WEFT_LOOP_ROUND(name, most) __WEFT_MARK(loop_round, name, cycles, most, -1)

/* Wraps `for (...)`, `while (...)` or `do`, and says how often at most the body runs. */
#define WEFT_BOUNDED(most, ...) __WEFT_BOUNDED(__COUNTER__, most, __VA_ARGS__)

/* ---- How it is done ---- */

#define __WEFT_APPLY(macro, arguments) macro arguments
#define __WEFT_AT_PACE(pace, unit, value, any_pace) (unit, value, pace)
#define __WEFT_LIMIT(kind_and_name, n, limit) \
  __WEFT_LIMIT_(__WEFT_UNPACK kind_and_name, __WEFT_UNPACK limit);
#define __WEFT_LIMIT_(...) __WEFT_MARK(__VA_ARGS__)

/* Two marks, because one would seem to bound the loop around if the compiler unrolled this one. */
#define __WEFT_BOUNDED(name, most, ...)                       \
  switch (__extension__({ WEFT_LOOP_ENTRY(name, most); }), 0) \
  default:                                                    \
    __VA_ARGS__                                               \
  if (__extension__({ WEFT_LOOP_ROUND(name, most); }), 0) {   \
  } else

#ifdef __ASSEMBLER__
#define __WEFT_LIMITS(kind, name, ...) \
  __WEFT_EACH(__WEFT_LIMIT, __WEFT_NOTHING, (kind, name), __VA_ARGS__)
#define __WEFT_MARK(kind, name, unit, value, pace) \
  .timing kind, name, __FILE__, __LINE__, unit, value, pace
#else
#define __WEFT_LIMITS(kind, name, ...)                                   \
  do {                                                                   \
    __WEFT_EACH(__WEFT_LIMIT, __WEFT_NOTHING, (kind, name), __VA_ARGS__) \
  } while (0)
/* As an operand, the file's name may hold any character. The linker drops the string. */
#define __WEFT_MARK(kind, name, unit, value, pace) __WEFT_MARK_(kind, name, unit, value, pace)
#define __WEFT_MARK_(kind, name, unit, value, pace)                                          \
  __asm__ __volatile__(".timing " #kind ", " #name ", %0, %1, " #unit ", %2, %3"             \
                       :                                                                     \
                       : "i"(__FILE__), "n"(__LINE__), "n"(__extension__(long long)(value)), \
                         "n"(pace))
#endif
