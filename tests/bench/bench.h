// Runs one copy of a benchmark in each of THREADS threads (-DTHREADS=1 to 8), which are burst
// threads unless -DBURST=0. Only `run` is measured. The exit status is 0 if every copy is right.
//
// A benchmark defines `struct work`, includes this file, and then defines the three functions.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <weft.h>
#include <xcore/parallel.h>

#ifndef THREADS
#define THREADS 1
#endif
#ifndef BURST
#define BURST 1
#endif

static void prepare(struct work* work, unsigned copy);
static void run(struct work* work) __attribute__((noinline));
static bool check(const struct work* work);

enum { STACK_WORDS = 256 };

static struct work works[THREADS];
static threadgroup_t group;
static bool failed;

// Every copy gets different data, so that the threads do not move in step.
static inline uint32_t next_random(uint32_t* state) {
  *state = *state * 1664525 + 1013904223;
  return *state >> 8;
}

static void measure(void* argument) {
  const unsigned copy = (uintptr_t)argument;
  prepare(&works[copy], copy);
  if (BURST) {
    weft_become_burst();
  } else {
    weft_become_timed();
  }
  par_jobs_synchronize(copy == 0 ? group : 0);
  weft_stats_begin();
  run(&works[copy]);
  weft_stats_end();
  weft_become_burst();
  if (!check(&works[copy])) failed = true;
}

int main(void) {
  static uint32_t stacks[THREADS][STACK_WORDS];
  group = thread_group_alloc();
  for (uintptr_t copy = 1; copy < THREADS; copy++) {
    thread_group_add(group, measure, (void*)copy, stack_base(stacks[copy], STACK_WORDS));
  }
  thread_group_start(group);
  measure(0);
  thread_group_wait_and_free(group);
  puts(failed ? "wrong" : "ok");
  return failed;
}
