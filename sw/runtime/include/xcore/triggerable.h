/* Events and interrupts from ports, timers and channel ends. <xcore/select.h> is built on this. */
#pragma once

#include <xs1.h>

/* The value of INTERRUPT_CALLBACK(): not a function that C may call. */
typedef void (*interrupt_callback_t)(void);

/* A callback's data keeps its low 16 bits and gains this one, as every pointer into RAM has it. */
#define TRIGGERABLE_EV_BASE WEFT_RAM_BASE

__WEFT_INLINE void triggerable_setup_interrupt_callback(resource_t __resource, void* __data,
                                                        interrupt_callback_t __callback) {
  __WEFT_PUT_R11("setv", __resource, __callback);
  __WEFT_PUT_R11("setev", __resource, __data);
  __WEFT_SETC(__resource, XS1_SETC_IE_MODE_INTERRUPT);
}

__WEFT_INLINE void triggerable_enable_trigger(resource_t __resource) {
  __WEFT_ACT("eeu", __resource);
}
__WEFT_INLINE void triggerable_disable_trigger(resource_t __resource) {
  __WEFT_ACT("edu", __resource);
}

__WEFT_INLINE void triggerable_set_trigger_enabled(resource_t __resource, int __enabled) {
  __WEFT_ASM("eet %1, res[%0]", "r"(__resource), "r"(__enabled));
}

/* Disables all of this thread's events. Its interrupts are left as they are. */
__WEFT_INLINE void triggerable_disable_all(void) { __WEFT_ASM("clre", ); }

__WEFT_INLINE void __weft_set_vector(resource_t __resource, void* __label) {
  __WEFT_PUT_R11("setv", __resource, __label);
}
__WEFT_INLINE void __weft_use_events(resource_t __resource) {
  __WEFT_SETC(__resource, XS1_SETC_IE_MODE_EVENT);
}

#define TRIGGERABLE_SETUP_EVENT_VECTOR(resource, label)        \
  do {                                                         \
    const resource_t __weft_resource = (resource);             \
    __weft_set_vector(__weft_resource, __extension__&& label); \
    __weft_use_events(__weft_resource);                        \
  } while (0)

/* Both take every label that an enabled event can go to. The second goes on if none is ready. */
#define TRIGGERABLE_WAIT_EVENT(...)                      \
  do {                                                   \
    __asm__ goto("waiteu" : : : "memory" : __VA_ARGS__); \
    __builtin_unreachable();                             \
  } while (0)
#define TRIGGERABLE_TAKE_EVENT(...) \
  __asm__ goto("setsr %0; clrsr %0" : : "n"(XS1_SR_EEBLE_MASK) : "memory" : __VA_ARGS__)
