// Every core gets them, whichever way it is loaded.
// engines: model
// run: --system line-3 -- -v "two words" "" [a,b] -- é
// run: --system line-3 --boot links -- -v "two words" "" [a,b] -- é
// stdout: app.elf|-v|two words||[a,b]|--|é|
#include <string.h>

#include "streams.h"

int main(int argc, char** argv) {
  memset(malloc(256), '?', 256);
  if (argc != 7 || argv[argc]) return 1;
  if (!is_last_core()) return 0;
  for (int i = 0; i < argc; i++) printf("%s|", argv[i]);
  putchar('\n');
}
