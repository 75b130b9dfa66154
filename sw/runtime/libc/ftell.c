/* Where a stream is. picolibc's ftell takes no account of ungetc, which scanf uses too. */
#include <errno.h>

#include "host/console.h"

off_t ftello(FILE* stream) {
  const struct __file_ext* const hooks = (struct __file_ext*)stream;
  if (!(stream->flags & __SEXT) || !hooks->seek) {
    errno = ESPIPE;
    return -1;
  }
  const __ungetc_t pushed_back = stream->unget;
  stream->unget = 0;
  const off_t position = hooks->seek(stream, 0, SEEK_CUR);
  stream->unget = pushed_back;
  return position > 0 && pushed_back ? position - 1 : position;
}

long ftell(FILE* stream) { return ftello(stream); }

int fgetpos(FILE* stream, fpos_t* position) {
  *position = ftello(stream);
  return *position < 0 ? -1 : 0;
}

int fsetpos(FILE* stream, fpos_t* position) { return fseek(stream, *position, SEEK_SET); }

int fileno(FILE* stream) {
  if (stream->flags & HOST_STREAM) return ((host_stream_t*)stream)->descriptor;
  errno = EBADF;
  return -1;
}
