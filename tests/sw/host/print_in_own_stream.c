// A thread prints and reads between the words of its own stream, which holds the only link.
// engines: model rtl check
// run: --system pair-5w
// stdin: typed
// stdout: a
// stdout: a line that is longer than one message, so that it goes in several, each in parts
// stdout: typed
// stdout: the stream is whole
#include "streams.h"

int main(void) {
  const chanend_t c = connect_ends_of_line();
  if (!is_last_core()) {
    take_words(c, 4);
    puts("the stream is whole");
    return 0;
  }
  char line[16];
  s_chan_out_word(c, 0);
  puts("a");
  s_chan_out_word(c, 1);
  puts("a line that is longer than one message, so that it goes in several, each in parts");
  s_chan_out_word(c, 2);
  fputs(fgets(line, sizeof line, stdin), stdout);
  s_chan_out_word(c, 3);
  return 0;
}
