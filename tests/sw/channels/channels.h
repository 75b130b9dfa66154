/* Single channel-end instructions, and a way to see whether they trap. */
#pragma once

#include <print.h>
#include <stdlib.h>
#include <weft.h>
#include <xcore/thread.h>

#define CHECK(condition) ((condition) ? (void)0 : fail(__LINE__))

static void fail(int line) {
  printstr("failed at line ");
  printintln(line);
  _Exit(1);
}

#define PUT(name)                                                               \
  static inline void name(unsigned end, unsigned value) {                       \
    __asm__ volatile(#name " res[%0], %1" : : "r"(end), "r"(value) : "memory"); \
  }
#define GET(name, mnemonic)                                                        \
  static inline unsigned name(unsigned end) {                                      \
    unsigned value;                                                                \
    __asm__ volatile(mnemonic " %0, res[%1]" : "=r"(value) : "r"(end) : "memory"); \
    return value;                                                                  \
  }

/* clang-format off */
PUT(out) PUT(outt) PUT(outct) PUT(chkct) PUT(setd) PUT(setn) PUT(setc)
GET(in, "in") GET(in_token, "int") GET(inct, "inct") GET(testct, "testct") GET(testwct, "testwct")
GET(getd, "getd") GET(getn, "getn") GET(testlcl, "testlcl")

static inline unsigned getr(void) {
  /* clang-format on */
  unsigned end;
  __asm__ volatile("getr %0, 2" : "=r"(end));
  return end;
}

static inline void freer(unsigned end) { __asm__ volatile("freer res[%0]" : : "r"(end)); }
static inline void send_end(unsigned end) { outct(end, WEFT_CT_END); }
static inline void expect_end(unsigned end) { chkct(end, WEFT_CT_END); }

static inline unsigned getr_to(unsigned destination) {
  const unsigned end = getr();
  setd(end, destination);
  return end;
}

static inline unsigned own_channel(unsigned channel) {
  return weft_tile_id(weft_core_index()) << 16 | channel << 8 | WEFT_TYPE_CHANEND;
}

/* All but the END of a request that a memory server refuses. */
static inline void begin_request(unsigned end) {
  outct(end, WEFT_CT_READ1), out(end, 0);
  outt(end, end >> 24), outt(end, end >> 16), outt(end, end >> 8);
}

static inline void spin(unsigned turns) {
  while (turns-- > 0) __asm__ volatile("" : : : "memory");
}

/* Whether the end is ready for an event. */
static inline int is_ready(unsigned end) {
  int ready;
  spin(40); /* COND_OUTRDY takes a while to follow. */
  __asm__ volatile(
      "ldap r11, 1f\n setv res[%1], r11\n ldc %0, 1\n eeu res[%1]\n"
      "setsr 1\n clrsr 1\n ldc %0, 0\n1: clre"
      : "=&r"(ready)
      : "r"(end)
      : "r11", "memory");
  return ready;
}

static inline void await_ready(unsigned end) {
  __asm__ volatile("ldap r11, 1f\n setv res[%0], r11\n eeu res[%0]\n waiteu\n1: clre"
                   :
                   : "r"(end)
                   : "r11", "memory");
}

static inline void start(unsigned slot, void (*function)(void*), unsigned argument) {
  static unsigned stacks[7][96];
  run_async(function, (void*)argument, stack_base(stacks[slot], 96));
}

/* The handler notes ET and ED, turns PRIV_CHECK off, and goes on after the instruction. It keeps
 * r11 in a variable, as the compiler does not expect a trap to use the stack. */
volatile unsigned trap_type, trap_data, trap_saved[6];
__asm__(
    ".section .text.note_trap, \"ax\", @progbits\n.align 128\nnote_trap:\n"
    "stw r11, dp[trap_saved]\n get r11, et\n stw r11, dp[trap_type]\n"
    "get r11, ed\n stw r11, dp[trap_data]\n"
    "stw r0, dp[trap_saved + 8]\n stw r1, dp[trap_saved + 12]\n"
    "ldc r0, 0xF00B\n ldc r1, 0\n set ps[r0], r1\n"
    "ldaw r1, sp[0]\n ldaw r0, dp[trap_saved]\n set sp, r0\n stw spc, sp[1]\n ldw r0, sp[1]\n"
    /* An instruction is long if its first halfword is an operand prefix or a long form. */
    "ldc r11, 0\n ld16s r11, r0[r11]\n ashr r11, r11, 8\n ashr r11, r11, 4\n not r11, r11\n"
    "bt r11, 1f\n add r0, r0, 2\n1: add r0, r0, 2\n"
    "stw r0, sp[1]\n ldw spc, sp[1]\n set sp, r1\n"
    "ldw r0, dp[trap_saved + 8]\n ldw r1, dp[trap_saved + 12]\n ldw r11, dp[trap_saved]\n kret\n"
    ".text");

static inline void catch_traps(void) {
  __asm__ volatile("ldap r11, note_trap\n set kep, r11" : : : "r11");
}

#define TRAPS(type, end, statement)                   \
  do {                                                \
    trap_type = 0;                                    \
    statement;                                        \
    CHECK(trap_type == (type) && trap_data == (end)); \
  } while (0)
#define ILLEGAL(end, statement) TRAPS(WEFT_ET_ILLEGAL_RESOURCE, end, statement)
#define LINK_ERROR(end, statement) TRAPS(WEFT_ET_LINK_ERROR, end, statement)
