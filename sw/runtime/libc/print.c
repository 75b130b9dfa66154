/* picolibc's stdio has no locks, so the calls that write to a stream are replaced by these. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "arithmetic/software_division.h"
#include "host/console.h"

#undef putc

int __d_vfprintf(FILE* stream, const char* format, va_list arguments);
int __i_vfprintf(FILE* stream, const char* format, va_list arguments);

int vfprintf(FILE* stream, const char* format, va_list arguments) {
  __weft_begin_output(stream);
  const int result = __d_vfprintf(stream, format, arguments);
  __weft_end_output(stream);
  return result;
}

/* Without floating point, for iprintf and its relatives. */
int vfiprintf(FILE* stream, const char* format, va_list arguments) {
  __weft_begin_output(stream);
  const int result = __i_vfprintf(stream, format, arguments);
  __weft_end_output(stream);
  return result;
}

static size_t put_bytes(FILE* stream, const char* data, size_t size) {
  size_t done = 0;
  if (stream->flags & __SWR) {
    while (done < size && stream->put(data[done], stream) >= 0) done++;
  }
  if (done < size) stream->flags |= __SERR;
  return done;
}

static size_t write_bytes(FILE* stream, const void* data, size_t size) {
  __weft_begin_output(stream);
  const size_t done = put_bytes(stream, data, size);
  __weft_end_output(stream);
  return done;
}

size_t fwrite(const void* data, size_t size, size_t count, FILE* stream) {
  return size ? whole_items(write_bytes(stream, data, size * count), size, count) : 0;
}

int fputc(int c, FILE* stream) {
  const unsigned char byte = c;
  return write_bytes(stream, &byte, 1) ? byte : EOF;
}

int putc(int c, FILE* stream) { return fputc(c, stream); }

int fputs(const char* text, FILE* stream) {
  const size_t length = strlen(text);
  return write_bytes(stream, text, length) == length ? 0 : EOF;
}

int puts(const char* text) {
  const size_t length = strlen(text);
  __weft_begin_output(stdout);
  put_bytes(stdout, text, length);
  put_bytes(stdout, "\n", 1);
  __weft_end_output(stdout);
  return 0;
}

/* picolibc's traps on the null that means every stream. No stream holds text back. */
int fflush(FILE* stream) { return stream && stream->flush ? stream->flush(stream) : 0; }
