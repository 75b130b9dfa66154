// cc: -DFAILURE=xassert(argc>1)
// cc: -DFAILURE=xassert_not(argv)
// cc: -DFAILURE=xassert_not_after(get_reference_time()-10)
// engines: model
// stdout: passed
// status: 121
// stderr: ECALL
#include <stdio.h>
#include <xcore/assert.h>

int main(int argc, char** argv) {
  xassert(argc * 0x100000000);
  xassert_not(argc > 1);
  xassert_not_after(get_reference_time() + 1000);
  puts("passed");
  FAILURE;
}
