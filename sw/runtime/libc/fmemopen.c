/* A stream over memory. picolibc's ends at a zero byte, and overwrites what it should append to. */
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>

typedef struct {
  struct __file_ext file;
  char* bytes;
  size_t capacity, length, position;
  bool appends;
  char own_bytes[];
} memory_t;

static int put(char c, FILE* stream) {
  memory_t* const m = (memory_t*)stream;
  if (m->appends) m->position = m->length;
  if (m->position == m->capacity) {
    errno = ENOSPC;
    stream->flags |= __SERR;
    return _FDEV_ERR;
  }
  m->bytes[m->position++] = c;
  if (m->position > m->length) {
    m->length = m->position;
    if (m->length < m->capacity) m->bytes[m->length] = '\0';
  }
  return c;
}

static int get(FILE* stream) {
  memory_t* const m = (memory_t*)stream;
  return m->position < m->length ? m->bytes[m->position++] : _FDEV_EOF;
}

static off_t seek(FILE* stream, off_t offset, int whence) {
  memory_t* const m = (memory_t*)stream;
  const size_t origin = whence == SEEK_END ? m->length : whence == SEEK_CUR ? m->position : 0;
  if (origin + offset > m->capacity) {
    errno = EINVAL;
    return -1;
  }
  return m->position = origin + offset;
}

static int release(FILE* stream) {
  free(stream);
  return 0;
}

FILE* fmemopen(void* bytes, size_t size, const char* mode) {
  if (!*mode || !strchr("rwa", *mode) || size > PTRDIFF_MAX) {
    errno = EINVAL;
    return NULL;
  }
  memory_t* const m = calloc(1, sizeof *m + (bytes ? 0 : size));
  if (!m) return NULL;
  const int access = strchr(mode, '+') ? __SRD | __SWR : *mode == 'r' ? __SRD : __SWR;
  m->file = (struct __file_ext)FDEV_SETUP_EXT(put, get, NULL, release, seek, NULL, access);
  m->bytes = bytes ? bytes : m->own_bytes;
  m->capacity = size;
  m->appends = *mode == 'a';
  if (*mode == 'r') m->length = size;
  if (*mode == 'w' && size) *m->bytes = '\0';
  if (m->appends) m->position = m->length = strnlen(m->bytes, size);
  return (FILE*)m;
}
