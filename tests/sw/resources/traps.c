// Every way for a resource instruction to trap.
// status: 0
#include <xcore/lock.h>
#include <xcore/parallel.h>
#include <xcore/triggerable.h>

#include "expect.h"

#define ILLEGAL(statement, id) EXPECT_TRAP(statement, WEFT_ET_ILLEGAL_RESOURCE, id)
#define ILLEGAL_ACT(name, id) ILLEGAL(__WEFT_ACT(name, id), id)
#define ILLEGAL_PUT(name, id, value) ILLEGAL(__WEFT_PUT(name, id, value), id)
#define ILLEGAL_GET(name, id) ILLEGAL(__WEFT_GET(name, id), id)
#define ILLEGAL_SETC(id, name) ILLEGAL(SETC(id, name), id)
#define ON_THREAD(text, id) __WEFT_ASM(text, "r"(id))

static void identifiers(void) {
  static const uint32_t missing[] = {0x7,     0xB,     0xC20C,  0xA01,    0x1001,   0x2002,
                                     0x703,   0x804,   0x405,   0x606,    0x0,      0x11000,
                                     0x20000, 0x40600, 0x80400, 0x100400, 0x200200, 0x410000};
  for (unsigned i = 0; i < sizeof missing / sizeof *missing; ++i) {
    ILLEGAL_ACT("freer", missing[i]);
    ILLEGAL_SETC(missing[i], INUSE_ON);
  }
  static const uint32_t unused[] = {XS1_PORT_1A, 0x901, 0x0F02, 0x603, 0x704, 0x005, XS1_CLKBLK_5};
  for (unsigned i = 0; i < sizeof unused / sizeof *unused; ++i) {
    ILLEGAL_ACT("freer", unused[i]);
    ILLEGAL_PUT("setd", unused[i], 2);
    ILLEGAL_GET("in", unused[i]);
  }

  uint32_t kept = 0x1234;
  ILLEGAL(__asm__ __volatile__("in %0, res[%1]" : "+r"(kept) : "r"(0x901) : "memory"), 0x901);
  EXPECT(kept, 0x1234);
}

static void events_on(resource_t id) {
  ILLEGAL(__WEFT_PUT_R11("setv", id, 0), id);
  ILLEGAL(__WEFT_PUT_R11("setev", id, 0), id);
  ILLEGAL_ACT("eeu", id);
  ILLEGAL_ACT("edu", id);
  ILLEGAL(triggerable_set_trigger_enabled(id, 1), id);
  ILLEGAL_SETC(id, IE_MODE_INTERRUPT);
}

static void timers_and_locks(void) {
  const hwtimer_t timer = hwtimer_alloc();
  ILLEGAL_PUT("out", timer, 0);
  ILLEGAL_PUT("outt", timer, 0);
  ILLEGAL_GET("int", timer);
  ILLEGAL_GET("peek", timer);
  ILLEGAL(port_in_shift_right(timer, 0), timer);
  ILLEGAL_SETC(timer, COND_EQ);
  ILLEGAL_SETC(timer, INUSE_ON);

  const lock_t lock = lock_alloc();
  events_on(lock);
  lock_acquire(lock);
  ILLEGAL_ACT("freer", lock);
}

static void clock_blocks(void) {
  const xclock_t clock = XS1_CLKBLK_1;
  clock_enable(clock);
  port_enable(XS1_PORT_1A);
  port_enable(XS1_PORT_4A);
  events_on(clock);
  ILLEGAL_ACT("freer", clock);
  ILLEGAL_GET("getd", clock);
  ILLEGAL_SETC(clock, RUN_CLRBUF);
  ILLEGAL_PUT("setclk", clock, XS1_PORT_1B);
  ILLEGAL_PUT("setclk", clock, XS1_PORT_4A);
  ILLEGAL_PUT("setclk", clock, 0x201);
  ILLEGAL_PUT("setrdy", clock, XS1_PORT_1B);
  ILLEGAL_PUT("setrdy", clock, XS1_PORT_4A);

  clock_set_source_clk_xcore(clock);
  ILLEGAL_SETC(clock, RUN_STARTR);
  clock_set_divide(clock, 2);
  ILLEGAL_PUT("setclk", clock, XS1_PORT_1A);
  clock_start(clock);
  ILLEGAL_PUT("setclk", clock, XS1_CLK_REF);
  ILLEGAL_PUT("setd", clock, 3);
  ILLEGAL_SETC(clock, RISE_DELAY);
  ILLEGAL_SETC(clock, FALL_DELAY);

  clock_enable(clock);
  clock_set_source_port(clock, XS1_PORT_1A);
  ILLEGAL_PUT("setd", clock, 0);
}

static void ports(void) {
  const port_t narrow = XS1_PORT_1A, wide = XS1_PORT_8A;
  port_enable(narrow);
  port_enable(wide);
  static const uint32_t settings[] = {WEFT_SETC_COND_AFTER,
                                      WEFT_SETC_RUN_STARTR,
                                      WEFT_SETC_RUN_STOPR,
                                      WEFT_SETC_INV_INVERT,
                                      WEFT_SETC_PORT_CLOCKPORT,
                                      WEFT_SETC_PORT_READYPORT,
                                      WEFT_SETC_COND_TRANSITION,
                                      WEFT_SETC_RDY_STROBED,
                                      WEFT_SETC_RDY_HANDSHAKE,
                                      WEFT_SETC_COND_OUTRDY,
                                      WEFT_SETC_TOK_RAW,
                                      WEFT_SETC_RISE_DELAY,
                                      WEFT_SETC_PIN_DELAY + 48,
                                      0x0006,
                                      0x10001};
  for (unsigned i = 0; i < sizeof settings / sizeof *settings; ++i) {
    ILLEGAL_PUT("setc", wide, settings[i]);
  }
  ILLEGAL_SETC(narrow, COND_GR);
  ILLEGAL_SETC(narrow, COND_LS);
  ILLEGAL_ACT("freer", wide);
  ILLEGAL_PUT("outct", wide, 1);
  ILLEGAL_PUT("setrdy", wide, narrow);
  ILLEGAL_PUT("setrdy", narrow, XS1_PORT_1B);
  ILLEGAL_PUT("setclk", wide, narrow);
  ILLEGAL_PUT("setclk", wide, XS1_CLK_REF);
  ILLEGAL_PUT("setpsc", wide, 8);
  ILLEGAL_PUT("settw", wide, 32);
  ILLEGAL_GET("endin", wide);
  ILLEGAL(INPW(wide, 8), wide);
  ILLEGAL(OUTPW(wide, 0, 8), wide);

  port_set_buffered(wide);
  static const uint32_t bad_widths[] = {0, 4, 16, 24, 64, 0x120};
  for (unsigned i = 0; i < 6; ++i) ILLEGAL_PUT("settw", wide, bad_widths[i]);
  ILLEGAL(OUTPW(wide, 0, 16), wide);
  port_set_ready_strobed(wide);
  ILLEGAL_SETC(wide, BUF_NOBUFFERS);
  port_set_no_ready(wide);
  port_set_transfer_width(wide, 32);
  ILLEGAL_SETC(wide, BUF_NOBUFFERS);
  static const uint32_t bad_counts[] = {0, 4, 12, 40, 0x108};
  for (unsigned i = 0; i < 5; ++i) ILLEGAL_PUT("setpsc", wide, bad_counts[i]);
  port_out(wide, 0);
  ILLEGAL_GET("endin", wide);
  SETC(wide, DIR_IN);
  ILLEGAL_PUT("out", wide, 0);
  ILLEGAL(OUTPW(wide, 0, 8), wide);
}

static void channel_ends(void) {
  const chanend_t end = chanend_alloc();
  EXPECT_TRAP(chanend_out_word(end, 0), WEFT_ET_LINK_ERROR, end);
  ILLEGAL_GET("testlcl", end);
  ILLEGAL_PUT("setd", end, 0x101);
  chanend_set_dest(end, end);
  EXPECT_TRAP(chanend_out_control_token(end, 0xE0), WEFT_ET_LINK_ERROR, end);
  ILLEGAL(port_out_shift_right(end, 0), end);
  ILLEGAL(port_in_shift_right(end, 0), end);

  chanend_out_byte(end, 7);
  ILLEGAL_PUT("setd", end, end);
  ILLEGAL_PUT("setn", end, 1);
  chanend_out_end_token(end);
  ILLEGAL_ACT("freer", end);
  ILLEGAL_GET("inct", end);
  ILLEGAL_PUT("chkct", end, 7);
  ILLEGAL_GET("in", end);
  EXPECT(chanend_in_byte(end), 7);
  ILLEGAL_GET("int", end);
  ILLEGAL_PUT("chkct", end, 3);
  chanend_check_end_token(end);
}

DECLARE_JOB(wait_on, (resource_t));
DECLARE_JOB(crowd, (resource_t));
DECLARE_JOB(misuse_group, (resource_t));

void wait_on(resource_t id) { (void)__WEFT_GET("in", id); }

void crowd(resource_t id) {
  spin(400);
  ILLEGAL_GET("in", id);
  SETC(id, COND_NONE);
}

void misuse_group(resource_t group) {
  catch_traps();
  ILLEGAL_GET("getst", group);
  ILLEGAL_ACT("msync", group);
  ILLEGAL_ACT("mjoin", group);
  ILLEGAL(__WEFT_ASM("freet", ), 0x104);
}

static void threads(void) {
  const resource_t self = 0x004;
  events_on(self);
  ILLEGAL(ON_THREAD("init t[%0]:pc, r0", self), self);
  ILLEGAL(ON_THREAD("init t[%0]:sp, r0", self), self);
  ILLEGAL(ON_THREAD("start t[%0]", self), self);
  ILLEGAL(ON_THREAD("set t[%0]:r0, r0", 0x704), 0x704);
  ILLEGAL_ACT("freer", self);

  const resource_t group = thread_group_alloc();
  const resource_t slave = __WEFT_GET("getst", group);
  events_on(group);
  ILLEGAL(ON_THREAD("start t[%0]", slave), slave);
  ILLEGAL_ACT("freer", slave);
  ILLEGAL_ACT("freer", group);
  thread_group_wait(group);
  PAR_JOBS(PJOB(wait_on, (hwtimer_alloc())), PJOB(misuse_group, (group)));

  const hwtimer_t timer = hwtimer_alloc();
  hwtimer_set_trigger_time(timer, get_reference_time() + 1000000);
  PAR_JOBS(PJOB(crowd, (timer)), PJOB(wait_on, (timer)));
  port_enable(XS1_PORT_1A);
  port_set_trigger_in_equal(XS1_PORT_1A, 1);
  PAR_JOBS(PJOB(crowd, (XS1_PORT_1A)), PJOB(wait_on, (XS1_PORT_1A)));
}

int main(void) {
  catch_traps();
  identifiers();
  timers_and_locks();
  clock_blocks();
  ports();
  channel_ends();
  threads();
  EXPECT_TRAP(getps(0xB0B), WEFT_ET_ILLEGAL_PS, 0xB0B);
  EXPECT_TRAP(__WEFT_ASM("set ps[%0], r0", "r"(WEFT_PS_BOOT_CONFIG)), WEFT_ET_ILLEGAL_PS, 0x30B);
  return failures;
}
