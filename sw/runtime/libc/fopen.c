/* Streams on the host's files. What a call writes is sent before it returns, as on the console, so
 * nothing is lost however the run ends. Only reading is buffered. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

#include "host/console.h"
#include "host/host.h"
#include "threads/mutex.h"

struct read_ahead {
  unsigned next, filled;
  char bytes[256];
};

static mutex_t reading; /* guards the read_ahead of every file */

int __posix_sflags(const char* mode, int* open_flags);

ssize_t __weft_read_file(host_stream_t* stream, char* data, size_t size) {
  struct read_ahead* const ahead = stream->ahead;
  __weft_mutex_acquire(&reading);
  ssize_t got = ahead->filled - ahead->next;
  if (!got && size >= sizeof ahead->bytes) {
    got = read(stream->descriptor, data, size);
  } else {
    if (!got) {
      got = read(stream->descriptor, ahead->bytes, sizeof ahead->bytes);
      ahead->next = 0;
      ahead->filled = got > 0 ? got : 0;
    }
    if (got > (ssize_t)size) got = size;
    for (ssize_t i = 0; i < got; i++) data[i] = ahead->bytes[ahead->next++];
  }
  __weft_mutex_release(&reading);
  return got;
}

static int get(FILE* stream) {
  char c;
  const ssize_t got = __weft_read_file((host_stream_t*)stream, &c, 1);
  return got > 0 ? (unsigned char)c : got ? _FDEV_ERR : _FDEV_EOF;
}

/* How far the host's position in the file is ahead of the program's. */
static unsigned unread_bytes(const FILE* stream) {
  const struct read_ahead* const ahead = ((const host_stream_t*)stream)->ahead;
  return ahead ? ahead->filled - ahead->next + (stream->unget != 0) : 0;
}

static off_t seek(FILE* stream, off_t offset, int whence) {
  host_stream_t* const self = (host_stream_t*)stream;
  __weft_mutex_acquire(&reading);
  if (whence == SEEK_CUR) offset -= unread_bytes(stream);
  const off_t position = lseek(self->descriptor, offset, whence);
  if (position >= 0 && self->ahead) {
    self->ahead->next = self->ahead->filled;
    stream->unget = 0;
  }
  __weft_mutex_release(&reading);
  return position;
}

static int flush(FILE* stream) {
  return unread_bytes(stream) && seek(stream, 0, SEEK_CUR) < 0 ? EOF : 0;
}

/* Leaves a stream that can be neither read nor written. */
static int detach(FILE* stream) {
  host_stream_t* const self = (host_stream_t*)stream;
  const int result = close(self->descriptor);
  free(self->ahead);
  *self = (host_stream_t){.descriptor = -1};
  return result;
}

static int close_stream(FILE* stream) {
  const int result = detach(stream);
  if (stream != stdin && stream != stdout && stream != stderr) free(stream);
  return result;
}

static bool attach(host_stream_t* stream, int descriptor, int access) {
  struct read_ahead* const ahead = access & __SRD ? calloc(1, sizeof *ahead) : NULL;
  if (access & __SRD && !ahead) return false;
  *stream = (host_stream_t){
      FDEV_SETUP_EXT(__weft_host_put, get, flush, close_stream, seek, NULL, access | HOST_STREAM),
      descriptor, ahead};
  return true;
}

/* `other_flags`, unless 0, replace those of the mode. The memory is taken before the file is
 * opened, which may empty it. */
static bool open_into(host_stream_t* stream, const char* path, const char* mode, int other_flags) {
  int flags;
  const int access = __posix_sflags(mode, &flags);
  if (!access || !attach(stream, -1, access)) return false;
  if (strchr(mode, 'x')) flags |= O_EXCL;
  stream->descriptor = open(path, other_flags ? other_flags : flags);
  if (stream->descriptor < 0) {
    free(stream->ahead);
    *stream = (host_stream_t){.descriptor = -1};
    return false;
  }
  if (flags & O_APPEND && access == __SWR) lseek(stream->descriptor, 0, SEEK_END);
  return true;
}

static FILE* open_stream(const char* path, const char* mode, int other_flags) {
  host_stream_t* const stream = malloc(sizeof *stream);
  if (stream && open_into(stream, path, mode, other_flags)) return (FILE*)stream;
  free(stream);
  return NULL;
}

FILE* fopen(const char* path, const char* mode) { return open_stream(path, mode, 0); }
FILE* tmpfile(void) { return open_stream(".", "w+", O_RDWR | WEFT_OPEN_TEMPORARY); }

FILE* freopen(const char* path, const char* mode, FILE* stream) {
  if (!(stream->flags & HOST_STREAM)) {
    errno = EBADF;
    return NULL;
  }
  if (!path) return stream; /* text and binary are the same */
  detach(stream);
  return open_into((host_stream_t*)stream, path, mode, 0) ? stream : NULL;
}

FILE* fdopen(int descriptor, const char* mode) {
  if (isatty(descriptor)) {
    return descriptor == STDIN_FILENO ? stdin : descriptor == STDOUT_FILENO ? stdout : stderr;
  }
  int flags;
  const int access = __posix_sflags(mode, &flags);
  if (!access || lseek(descriptor, 0, flags & O_APPEND ? SEEK_END : SEEK_CUR) < 0) return NULL;
  host_stream_t* const stream = malloc(sizeof *stream);
  if (stream && attach(stream, descriptor, access)) return (FILE*)stream;
  free(stream);
  return NULL;
}
