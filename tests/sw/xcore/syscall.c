// <syscall.h>, and the same calls by number through _DoSyscall.
// run: --files {tmp} -- first
// stdout: done
#include <errno.h>
#include <string.h>
#include <syscall.h>

#include "../runtime/check.h"

static char* early[16];
__attribute__((constructor)) static void before_main(void) { _get_cmdline(early, sizeof early); }

int main(void) {
  char text[8] = "", *argv[16];
  CHECK(_get_cmdline(argv, 12) == -2);
  CHECK(_DoSyscall(13, argv, sizeof argv) == 2 && !strcmp(argv[1], "first") && !argv[2]);
  CHECK(!strcmp(early[1], "first"));
  CHECK(_is_simulation() == 1 && _DoSyscall(99) == 1);

  int fd = _open("a", O_CREAT | O_WRONLY | O_BINARY, S_IREAD | S_IWRITE);
  CHECK(_write(fd, "abc", 3) == 3 && _close(fd) == 0);
  fd = _DoSyscall(3, "a", 0x804, 0);  // to read, and to append
  CHECK(_DoSyscall(6, fd, "def", 3) == 3 && _DoSyscall(8, fd, 2, SEEK_SET) == 2);
  CHECK(_read(fd, text, sizeof text) == 4 && !strcmp(text, "cdef"));
  CHECK(_DoSyscall(4, fd) == 0 && _rename("a", "b") == 0 && _DoSyscall(11, "b") == 0);
  CHECK(_DoSyscall(3, "b", 1, 0) == -ENOENT);
  CHECK(_DoSyscall(55) == -ENOSYS);
  CHECK(_remove("b") == -1 && errno == ENOENT);

  _write(FD_STDOUT, "done\n", 5);
  _done();
}
