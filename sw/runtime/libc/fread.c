/* picolibc reads a byte at a time. Standard input can be taken in blocks. */
#include <stdio.h>

#include "host/console.h"

size_t fread(void* data, size_t size, size_t count, FILE* stream) {
  char* const bytes = data;
  const size_t wanted = size * count;
  size_t done = 0;
  while (done < wanted) {
    if (stream == stdin && !stream->unget) {
      const size_t got = __weft_read_input(bytes + done, wanted - done);
      done += got;
      if (got) continue;
      stream->flags |= __SEOF;
      break;
    }
    const int c = fgetc(stream);
    if (c == EOF) break;
    bytes[done++] = c;
  }
  return size ? done / size : 0;
}
