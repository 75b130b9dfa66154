/* Streams that lead to the host: standard input, output and error, and files. */
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

/* One that has this among its flags is a host_stream_t. picolibc leaves the bit free. */
#define HOST_STREAM 0x80

typedef struct {
  struct __file_ext hooks;
  int descriptor;
  struct read_ahead* ahead; /* of a file that can be read */
} host_stream_t;

#define CONSOLE_STREAM(put, get, access, number)                                  \
  {.hooks.cfile.file = FDEV_SETUP_STREAM(put, get, NULL, (access) | HOST_STREAM), \
   .descriptor = number}

/* These two bracket every call that writes to a stream. If it leads to the host, the call's text is
 * sent before the second returns, and no other thread's text comes between. */
void __weft_begin_output(FILE* stream);
void __weft_end_output(FILE* stream);

/* Waits for standard input, and returns 1 to `size` bytes of it, or 0 at its end. */
size_t __weft_read_input(char* data, size_t size);

/* The same for a file, or -1 if it fails. */
ssize_t __weft_read_file(host_stream_t* stream, char* data, size_t size);
