/* The system calls. Files are the host's, and there is no process but this one. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "host/console.h"
#include "host/files.h"

static int fail(int error) {
  errno = error;
  return -1;
}

static int is_console(int fd) { return fd >= STDIN_FILENO && fd <= STDERR_FILENO; }

_Static_assert(O_ACCMODE == WEFT_OPEN_ACCESS && O_CREAT == WEFT_OPEN_CREATE &&
                   O_TRUNC == WEFT_OPEN_TRUNCATE && O_APPEND == WEFT_OPEN_APPEND &&
                   O_EXCL == WEFT_OPEN_EXCLUSIVE,
               "the flags of open() go to the host as they are");

ssize_t write(int fd, const void* data, size_t size) {
  if (fd == STDOUT_FILENO || fd == STDERR_FILENO) {
    return fwrite(data, 1, size, fd == STDOUT_FILENO ? stdout : stderr);
  }
  return __weft_call_host(&(file_call_t){WEFT_FILE_WRITE, {fd}, .text = data, .text_bytes = size});
}

ssize_t read(int fd, void* data, size_t size) {
  if (fd == STDIN_FILENO) return size ? __weft_read_input(data, size) : 0;
  return __weft_call_host(&(file_call_t){WEFT_FILE_READ, {fd, size}, .reply = data});
}

int open(const char* path, int flags, ...) {
  return __weft_call_host(
      &(file_call_t){WEFT_FILE_OPEN, {flags}, .text = path, .text_bytes = strlen(path)});
}

int unlink(const char* path) {
  return __weft_call_host(
      &(file_call_t){WEFT_FILE_REMOVE, .text = path, .text_bytes = strlen(path)});
}

int rename(const char* from, const char* to) {
  const size_t length = strlen(from);
  return __weft_call_host(&(file_call_t){
      WEFT_FILE_RENAME, {length}, .text = from, .text_bytes = length, .more_text = to});
}

off_t lseek(int fd, off_t offset, int whence) {
  if (is_console(fd)) return fail(ESPIPE);
  return __weft_call_host(&(file_call_t){WEFT_FILE_SEEK, .operands = {fd, offset, whence}});
}

int close(int fd) {
  return is_console(fd) ? 0 : __weft_call_host(&(file_call_t){WEFT_FILE_CLOSE, .operands = {fd}});
}

int isatty(int fd) { return is_console(fd); }
pid_t getpid(void) { return 1; }

/* Ends the run with the status that a shell gives to a process killed by the signal. */
int kill(pid_t pid, int signal) {
  if (pid != getpid()) return fail(ESRCH);
  if (signal) _exit(128 + signal);
  return 0;
}
