/* XMOS's system calls, on top of the runtime's own. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <syscall.h>
#include <time.h>
#include <unistd.h>
#include <weft.h>
#include <weft/syscall_numbers.h>

#include "host/host.h"

void _done(void) {
  if (weft_core_index() != 0) __weft_leave_main(0);
  __weft_main_has_returned = true;
  _exit(0);
}

int _open(const char* path, int flags, unsigned mode) { return open(path, flags, mode); }
int _close(int fd) { return close(fd); }
int _read(int fd, void* data, size_t size) { return read(fd, data, size); }
int _write(int fd, const void* data, size_t size) { return write(fd, data, size); }
long _lseek(int fd, long offset, int whence) { return lseek(fd, offset, whence); }
int _remove(const char* path) { return unlink(path); }
int _rename(const char* from, const char* to) { return rename(from, to); }

long _time(long* seconds) {
  const long now = time(NULL);
  if (seconds) *seconds = now;
  return now;
}

int _is_simulation(void) { return STATE[WEFT_BLOCK_HOST_ANSWERS] == WEFT_HOST_IS_SIMULATOR; }

/* Until `main` is called, the loader's argv holds offsets in place of pointers. */
static const char* argument(unsigned index) {
  const uint32_t* const argv = (uint32_t*)STATE[WEFT_BLOCK_CORE_TABLE] + weft_core_count();
  if (!STATE[WEFT_BLOCK_ARGUMENT_WORDS] || !argv[index]) return NULL;
  return (char*)argv[index] + (argv[index] < WEFT_RAM_BASE ? (uintptr_t)argv : 0);
}

int _get_cmdline(void* buffer, unsigned size) {
  unsigned count = 0, needed = sizeof(char*);
  for (; argument(count); count++) needed += sizeof(char*) + strlen(argument(count)) + 1;
  if (needed > size) return WEFT_SYSCALL_ARGV_TOO_LONG;

  char** const argv = buffer;
  char* next = (char*)&argv[count + 1];
  for (unsigned index = 0; index < count; index++) {
    argv[index] = next;
    next = stpcpy(next, argument(index)) + 1;
  }
  argv[count] = NULL;
  return count;
}

static int or_errno(int result) { return result < 0 ? -errno : result; }

int __weft_system_call(unsigned number, uintptr_t first, uintptr_t second, uintptr_t third) {
  switch (number) {
    case WEFT_SYSCALL_EXIT:
      _exit(first);
    case WEFT_SYSCALL_DONE:
      _done();
    case WEFT_SYSCALL_OPEN: {
      const int fd = or_errno(open((char*)first, WEFT_SYSCALL_OPEN_FLAGS(second)));
      if (fd >= 0 && second & WEFT_SYSCALL_O_TEMPORARY) unlink((char*)first);
      return fd;
    }
    case WEFT_SYSCALL_CLOSE:
      return or_errno(close(first));
    case WEFT_SYSCALL_READ:
      return or_errno(read(first, (void*)second, third));
    case WEFT_SYSCALL_WRITE:
      return or_errno(write(first, (void*)second, third));
    case WEFT_SYSCALL_LSEEK:
      return or_errno(lseek(first, second, third));
    case WEFT_SYSCALL_RENAME:
      return or_errno(rename((char*)first, (char*)second));
    case WEFT_SYSCALL_REMOVE:
      return or_errno(unlink((char*)first));
    case WEFT_SYSCALL_TIME:
      return _time((long*)first);
    case WEFT_SYSCALL_SYSTEM: /* There is no shell, which a null command asks about. */
      return first ? -EPERM : 0;
    case WEFT_SYSCALL_ARGV:
      return _get_cmdline((void*)first, second);
    case WEFT_SYSCALL_IS_SIMULATION:
      return _is_simulation();
    case WEFT_SYSCALL_PLUGINS:
      return 0;
    default:
      return -ENOSYS;
  }
}
