/* Waits for any of several ports, timers and channel ends. Each event jumps straight to its label.
 *
 *     SELECT_RES(CASE_THEN(c, on_word), CASE_GUARD_THEN(t, busy, on_time)) {
 *     on_word:
 *       ...
 *       continue;  // wait again
 *     on_time:
 *       ...
 *       break;  // leave
 *     }
 *
 * Resources and guards are evaluated before every wait, so they must have no side effects. */
#pragma once

#include <weft/each.h>
#include <xcore/triggerable.h>

#define SELECT_RES(...) __WEFT_SELECT(__WEFT_ARM, __VA_ARGS__)

/* When several cases are ready, takes the one that is listed first. */
#define SELECT_RES_ORDERED(...) __WEFT_SELECT(__WEFT_ARM_AND_POLL, __VA_ARGS__)

#define CASE_THEN(resource, label) (1, (resource), (char)1, label)
#define CASE_GUARD_THEN(resource, guard, label) (1, (resource), (int)!!(guard), label)
#define CASE_NGUARD_THEN(resource, guard, label) CASE_GUARD_THEN(resource, !(guard), label)

/* Taken at once when no case is ready. */
#define DEFAULT_THEN(label) DEFAULT_GUARD_THEN(1, label)
#define DEFAULT_GUARD_THEN(guard, label) (0, 0, !!(guard), label)
#define DEFAULT_NGUARD_THEN(guard, label) DEFAULT_GUARD_THEN(!(guard), label)

/* `continue` sets every case up again, so a handler may itself select. These two also work from
 * within a loop of the handler. The second updates only the guards: it is for handlers that have
 * not selected. */
#define SELECT_CONTINUE_RESET __extension__({ goto* __weft_again; })
#define SELECT_CONTINUE_NO_RESET \
  do {                           \
    __weft_keep_setup = 1;       \
    SELECT_CONTINUE_RESET;       \
  } while (0)

/* ---- How it is done ---- */

/* Each case has a private label as its vector, so two cases may share a handler. The switch enters
 * the loop at its set-up: with an initialiser instead, C++ would refuse a second select. Handlers
 * are in the `else`, which only their labels reach. */
#define __WEFT_SELECT(arm, ...) \
  __WEFT_SELECT_(arm, (__WEFT_EACH(__WEFT_VECTOR, __WEFT_COMMA, , __VA_ARGS__)), __VA_ARGS__)
#define __WEFT_SELECT_(arm, vectors, ...)                               \
  switch (0)                                                            \
    for (void* __weft_again __attribute__((__unused__)); 0;)            \
      for (int __weft_keep_setup;;)                                     \
        if (1) {                                                        \
          __label__ __weft_wait, __WEFT_UNPACK vectors;                 \
          if (0) {                                                      \
            default:                                                    \
              __WEFT_EACH_CASE(__WEFT_USE_EVENTS, vectors, __VA_ARGS__) \
              __weft_keep_setup = 0;                                    \
              __weft_again = __extension__ && __weft_wait;              \
          }                                                             \
        __weft_wait:                                                    \
          if (__weft_keep_setup && !arm##_POLLS) {                      \
            __WEFT_EACH_CASE(__WEFT_UPDATE_GUARD, vectors, __VA_ARGS__) \
          } else {                                                      \
            triggerable_disable_all();                                  \
            __WEFT_EACH_CASE(arm, vectors, __VA_ARGS__)                 \
          }                                                             \
          __WEFT_EACH_CASE(__WEFT_TRY_DEFAULT, vectors, __VA_ARGS__)    \
          TRIGGERABLE_WAIT_EVENT vectors;                               \
          __WEFT_EACH_CASE(__WEFT_DISPATCH, vectors, __VA_ARGS__)       \
        } else

#define __WEFT_VECTOR(context, n, item) __weft_vector_##n
#define __WEFT_EACH_CASE(m, vectors, ...) \
  __WEFT_EACH(__WEFT_CASE, __WEFT_NOTHING, (m, vectors), __VA_ARGS__)
#define __WEFT_CASE(context, n, item) \
  __WEFT_CASE_(__WEFT_UNPACK context, __weft_vector_##n, __WEFT_UNPACK item)
#define __WEFT_CASE_(...) __WEFT_CASE__(__VA_ARGS__)
#define __WEFT_CASE__(m, ...) m(__VA_ARGS__)

#define __WEFT_USE_EVENTS(vectors, vector, is_event, resource, guard, label) \
  if (is_event) __weft_use_events(resource);

#define __WEFT_UPDATE_GUARD(vectors, vector, is_event, resource, guard, label) \
  if (is_event && __WEFT_IS_GUARDED(guard)) triggerable_set_trigger_enabled(resource, guard);

#define __WEFT_ARM_POLLS 0
#define __WEFT_ARM(vectors, vector, is_event, resource, guard, label) \
  if (is_event) {                                                     \
    __weft_set_vector(resource, __extension__&& vector);              \
    if (!__WEFT_IS_GUARDED(guard)) {                                  \
      triggerable_enable_trigger(resource);                           \
    } else {                                                          \
      triggerable_set_trigger_enabled(resource, guard);               \
    }                                                                 \
  }

#define __WEFT_ARM_AND_POLL_POLLS 1
#define __WEFT_ARM_AND_POLL(vectors, vector, is_event, resource, guard, label) \
  __WEFT_ARM(vectors, vector, is_event, resource, guard, label)                \
  if (is_event) TRIGGERABLE_TAKE_EVENT vectors;

#define __WEFT_TRY_DEFAULT(vectors, vector, is_event, resource, guard, label) \
  if (!is_event && guard) {                                                   \
    TRIGGERABLE_TAKE_EVENT vectors;                                           \
    goto vector;                                                              \
  }

#define __WEFT_DISPATCH(vectors, vector, is_event, resource, guard, label) \
  vector:                                                                  \
  __weft_keep_setup = 0;                                                   \
  goto label;

/* CASE_THEN marks its guard, which is always true, by giving it the type `char`. */
#define __WEFT_IS_GUARDED(guard) (sizeof(guard) != sizeof(char))
