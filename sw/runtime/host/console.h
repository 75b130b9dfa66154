/* Standard input, output and error. */
#pragma once

#include <stdio.h>

/* These two bracket every call that writes to a stream. If it is the console, the call's text is
 * sent before the second returns, and no other thread's text comes between. */
void __weft_begin_output(FILE* stream);
void __weft_end_output(FILE* stream);

/* Waits for standard input, and returns 1 to `size` bytes of it, or 0 at its end. */
size_t __weft_read_input(char* data, size_t size);
