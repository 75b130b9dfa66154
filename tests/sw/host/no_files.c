// Without --files nothing opens, not even what lies in the working directory.
// status: 0
#include <errno.h>
#include <stdio.h>

int main(void) {
  return fopen("no_files.c", "r") || fopen("new", "w") || tmpfile() || !remove("absent") ||
         errno != ENOSYS;
}
