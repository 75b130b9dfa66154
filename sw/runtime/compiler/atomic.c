/* C11 atomics. RAM is sequentially consistent, so one mutex is all that they need, and the memory
 * orders that clang passes last are not read. The names are clang's built-ins, hence the labels. */
#include <string.h>

#include "threads/mutex.h"

static mutex_t mutex;

static bool enter(void) {
  const bool interrupts_were_on = suspend_interrupts();
  __weft_mutex_acquire(&mutex);
  return interrupts_were_on;
}

static void leave(bool interrupts_were_on) {
  __weft_mutex_release(&mutex);
  resume_interrupts(interrupts_were_on);
}

#define DEFINE(result, name, ...)                               \
  result atomic_##name(__VA_ARGS__) __asm__("__atomic_" #name); \
  result atomic_##name(__VA_ARGS__)

DEFINE(void, load, size_t size, const void* object, void* result) {
  const bool state = enter();
  memcpy(result, object, size);
  leave(state);
}

DEFINE(void, store, size_t size, void* object, const void* value) {
  atomic_load(size, value, object);
}

DEFINE(void, exchange, size_t size, void* object, const void* value, void* old) {
  const bool state = enter();
  for (size_t i = 0; i < size; i++) {
    const char next = ((const char*)value)[i]; /* `value` and `old` may be one object */
    ((char*)old)[i] = ((char*)object)[i];
    ((char*)object)[i] = next;
  }
  leave(state);
}

DEFINE(bool, compare_exchange, size_t size, void* object, void* expected, const void* value) {
  const bool state = enter();
  const bool equal = memcmp(object, expected, size) == 0;
  memcpy(equal ? object : expected, equal ? value : object, size);
  leave(state);
  return equal;
}

DEFINE(bool, is_lock_free, size_t size, const void* object) {
  (void)size, (void)object;
  return false;
}

#define DEFINE_UPDATE(name, type, next)          \
  DEFINE(type, name, type* object, type value) { \
    const bool state = enter();                  \
    const type old = *object;                    \
    *object = next;                              \
    leave(state);                                \
    return old;                                  \
  }

#define DEFINE_SIZE(n, type)                                                                \
  DEFINE_UPDATE(exchange_##n, type, value)                                                  \
  DEFINE_UPDATE(fetch_add_##n, type, old + value)                                           \
  DEFINE_UPDATE(fetch_sub_##n, type, old - value)                                           \
  DEFINE_UPDATE(fetch_and_##n, type, (old & value))                                         \
  DEFINE_UPDATE(fetch_or_##n, type, old | value)                                            \
  DEFINE_UPDATE(fetch_xor_##n, type, old ^ value)                                           \
  DEFINE_UPDATE(fetch_nand_##n, type, ~(old & value))                                       \
  DEFINE(void, store_##n, type* object, type value) { atomic_exchange_##n(object, value); } \
  DEFINE(type, load_##n, const type* object) {                                              \
    type value;                                                                             \
    atomic_load(n, object, &value);                                                         \
    return value;                                                                           \
  }                                                                                         \
  DEFINE(bool, compare_exchange_##n, type* object, type* expected, type value) {            \
    return atomic_compare_exchange(n, object, expected, &value);                            \
  }

DEFINE_SIZE(1, uint8_t)
DEFINE_SIZE(2, uint16_t)
DEFINE_SIZE(4, uint32_t)
DEFINE_SIZE(8, uint64_t)
