/* Calls of the host's file service. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <weft/protocol.h>

typedef struct {
  uint32_t operation; /* WEFT_FILE_* */
  uint32_t operands[3];
  const char* text;
  size_t text_bytes;
  const char* more_text; /* a string that follows `text`, or null */
  char* reply;           /* where the bytes of a read go */
} file_call_t;

/* Returns the result, or sets errno and returns -1. It borrows a channel end. */
int __weft_call_host(const file_call_t* call);
