/* Fork and join. The first job runs in the calling thread, and each other one in a new timed
 * thread, on a stack that the linker sizes and that is taken from the caller's.
 *
 *     DECLARE_JOB(blink, (port_t, unsigned));
 *     PAR_JOBS(PJOB(blink, (XS1_PORT_1A, 100)), PJOB(blink, (XS1_PORT_1B, 250)));
 */
#pragma once

#include <weft/each.h>
#include <xcore/thread.h>

/* Declares `void name(types)`, for PJOB. The types have no parameter names. */
#define DECLARE_JOB(name, types) __WEFT_DECLARE_JOB(name, types)
#define PJOB(function, arguments) (function, arguments)
#define PAR_JOBS(...) __WEFT_PAR(__WEFT_PJOB, __VA_ARGS__)

/* The same for functions of one `void *`, which need no declaration. */
#define PFUNC(function, argument) (function, argument)
#define PAR_FUNCS(...) __WEFT_PAR(__WEFT_PFUNC, __VA_ARGS__)

/* Given as an argument to every job, PAR_SYNC lets them all meet in par_jobs_synchronize(). */
typedef resource_t synchronizer_t;
#define PAR_SYNC (__weft_job_count ? 0 : __weft_group)

__WEFT_INLINE void par_jobs_synchronize(synchronizer_t __synchronizer) {
  if (__synchronizer) {
    __WEFT_ACT("msync", __synchronizer);
  } else {
    __WEFT_ASM("ssync", );
  }
}

/* ---- How it is done ---- */

struct __weft_job {
  thread_function_t __function;
  void* __argument;
  unsigned __stack_words;
};

__WEFT_EXTERN void __weft_run_jobs(threadgroup_t __group, const struct __weft_job* __jobs,
                                   unsigned __count);

#define __WEFT_PAR(kind, ...)                                                                    \
  do {                                                                                           \
    const threadgroup_t __weft_group = thread_group_alloc();                                     \
    struct __weft_job __weft_jobs[__WEFT_COUNT(__VA_ARGS__)];                                    \
    unsigned __weft_job_count = 0;                                                               \
    __WEFT_EACH(__WEFT_PAR_ITEM, __WEFT_NOTHING, (kind, __WEFT_COUNT(__VA_ARGS__)), __VA_ARGS__) \
    __weft_run_jobs(__weft_group, __weft_jobs, __weft_job_count);                                \
  } while (0)
#define __WEFT_PAR_ITEM(context, n, job) \
  __WEFT_PAR_ITEM_(n, __WEFT_UNPACK context, __WEFT_UNPACK job)
#define __WEFT_PAR_ITEM_(...) __WEFT_PAR_ITEM__(__VA_ARGS__)
#define __WEFT_PAR_ITEM__(n, kind, count, function, argument) \
  kind(n, n == count, function, argument)

#define __WEFT_PFUNC(n, is_first, function, argument) \
  __WEFT_ADD_JOB(is_first, function, (void*)(argument))

/* Arguments convert as they do in a call. */
// clang-format off
#define __WEFT_PJOB(n, is_first, function, arguments)                               \
  _Pragma("clang diagnostic push")                                                  \
  _Pragma("clang diagnostic ignored \"-Wc++11-narrowing\"")                         \
  struct __weft_arguments_##function __weft_job_##n = {0, __WEFT_UNPACK arguments}; \
  _Pragma("clang diagnostic pop")                                                   \
  __WEFT_ADD_JOB(is_first, __weft_enter_##function, &__weft_job_##n)
// clang-format on

/* `.stack_extra` counts the job's stack as part of the enclosing function's, and `.thread_entry`
 * says that no call through a pointer will find this address. The first job's size is not loaded,
 * so it needs no bound unless the enclosing function does. */
#define __WEFT_ADD_JOB(is_first, function, argument)                      \
  __asm__ __volatile__(                                                   \
      ".stack_extra %1.nstackwords + 1; .thread_entry %2; ldap r11, %1\n" \
      "mov %0, r11"                                                       \
      : "=r"(__weft_jobs[__weft_job_count].__function)                    \
      : "i"(function), "n"((int)(is_first))                               \
      : "r11");                                                           \
  __weft_jobs[__weft_job_count].__argument = argument;                    \
  __weft_jobs[__weft_job_count++].__stack_words =                         \
      is_first ? 0 : __WEFT_RESULT("ldc %0, %1.nstackwords", "i"(function));

/* The entry function is not optimised: with the job inlined, a bound given for the job would be
 * lost. */
#define __WEFT_DECLARE_JOB(name, types)                                                   \
  void name types;                                                                        \
  struct __weft_arguments_##name {                                                        \
    char __never_empty;                                                                   \
    __WEFT_EACH_TYPE(__WEFT_MEMBER, __WEFT_NOTHING, name, __WEFT_UNPACK types)            \
  };                                                                                      \
  static __attribute__((__unused__, __optnone__, __noinline__)) void __weft_enter_##name( \
      void* __arguments) {                                                                \
    (void)__arguments;                                                                    \
    name(__WEFT_EACH_TYPE(__WEFT_ARGUMENT, __WEFT_COMMA, name, __WEFT_UNPACK types));     \
  }

/* An array or function type becomes a pointer, as it does in a parameter list. */
#ifdef __cplusplus
extern "C++" template <typename __Type>
__Type __weft_parameter_of(void (*)(__Type));
#define __WEFT_MEMBER(name, n, type) \
  __decltype(__weft_parameter_of((void (*)(type))0)) __argument_##n;
#else
#define __WEFT_MEMBER(name, n, type) __typeof__((void)0, *(__typeof__(type)*)0) __argument_##n;
#endif
#define __WEFT_ARGUMENT(name, n, type) \
  ((struct __weft_arguments_##name*)__arguments)->__argument_##n

/* __WEFT_EACH, but nothing for `(void)` and `()`: only those make a probe below into a call. */
#define __WEFT_EACH_TYPE(m, s, name, ...) \
  __WEFT_EACH_TYPE_(m, s, name, __WEFT_PROBE(__VA_ARGS__, ), __VA_ARGS__)
#define __WEFT_EACH_TYPE_(m, s, name, each, ...) each(m, s, name, __VA_ARGS__)
#define __WEFT_PROBE(first, ...) __WEFT_SECOND(__WEFT_PROBE_##first(), __WEFT_EACH, )
#define __WEFT_PROBE_void() , __WEFT_SKIP
#define __WEFT_PROBE_() , __WEFT_SKIP
#define __WEFT_SKIP(...)
#define __WEFT_SECOND(...) __WEFT_SECOND_(__VA_ARGS__)
#define __WEFT_SECOND_(first, second, ...) second
