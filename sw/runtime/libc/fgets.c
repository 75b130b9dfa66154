/* picolibc's loses a last line that has no newline. */
#include <stdio.h>

char* fgets(char* line, int size, FILE* stream) {
  if (size <= 0) return NULL;
  char* end = line;
  for (int c = 0; c != '\n' && --size; *end++ = c) {
    c = fgetc(stream);
    if (c != EOF) continue;
    if (end == line || !feof(stream)) return NULL;
    break;
  }
  *end = '\0';
  return line;
}
