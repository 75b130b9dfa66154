// The report of a rate that no clock block can make gives the cause.
// engines: model
// status: 121
// stderr: the period is not a whole number of reference ticks
#include <xcore/clock.h>
#include <xs1.h>

int main(void) {
  clock_enable(XS1_CLKBLK_1);
  configure_clock_rate(XS1_CLKBLK_1, 7, 1);
}
