/* The system calls. There are no files but the console, and no process but this one. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "host/console.h"

static int fail(int error) {
  errno = error;
  return -1;
}

static int is_console(int fd) { return fd >= STDIN_FILENO && fd <= STDERR_FILENO; }

ssize_t write(int fd, const void* data, size_t size) {
  if (fd != STDOUT_FILENO && fd != STDERR_FILENO) return fail(EBADF);
  return fwrite(data, 1, size, fd == STDOUT_FILENO ? stdout : stderr);
}

ssize_t read(int fd, void* data, size_t size) {
  if (fd != STDIN_FILENO) return fail(EBADF);
  return size ? __weft_read_input(data, size) : 0;
}

int open(const char* path, int flags, ...) {
  (void)path, (void)flags;
  return fail(ENOSYS);
}

int unlink(const char* path) {
  (void)path;
  return fail(ENOSYS);
}

off_t lseek(int fd, off_t offset, int whence) {
  (void)offset, (void)whence;
  return fail(is_console(fd) ? ESPIPE : EBADF);
}

int close(int fd) { return is_console(fd) ? 0 : fail(EBADF); }
int isatty(int fd) { return is_console(fd); }
pid_t getpid(void) { return 1; }

/* Ends the run with the status that a shell gives to a process killed by the signal. */
int kill(pid_t pid, int signal) {
  if (pid != getpid()) return fail(ESRCH);
  if (signal) _exit(128 + signal);
  return 0;
}
