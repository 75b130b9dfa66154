/* picolibc reads a byte at a time. Standard input and files can be taken in blocks. */
#include <stdio.h>

#include "arithmetic/software_division.h"
#include "host/console.h"

/* A program that opens no file does without the one in fopen.c. */
__attribute__((weak)) ssize_t __weft_read_file(host_stream_t* stream, char* data, size_t size) {
  (void)stream, (void)data, (void)size;
  return -1;
}

/* Returns 0 at the end of the stream, or if it fails. */
static size_t read_some(FILE* stream, char* data, size_t size) {
  if (!(stream->flags & HOST_STREAM) || !(stream->flags & __SRD) || stream->unget) {
    const int c = fgetc(stream);
    if (c != EOF) *data = c;
    return c != EOF;
  }
  host_stream_t* const self = (host_stream_t*)stream;
  const ssize_t got = self->descriptor == STDIN_FILENO ? (ssize_t)__weft_read_input(data, size)
                                                       : __weft_read_file(self, data, size);
  if (got > 0) return got;
  stream->flags |= got ? __SERR : __SEOF;
  return 0;
}

size_t fread(void* data, size_t size, size_t count, FILE* stream) {
  const size_t wanted = size * count;
  size_t done = 0;
  while (done < wanted) {
    const size_t got = read_some(stream, (char*)data + done, wanted - done);
    if (!got) break;
    done += got;
  }
  return size ? whole_items(done, size, count) : 0;
}
