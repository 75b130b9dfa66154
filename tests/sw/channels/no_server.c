// A core with no memory server still boots over its link. A request for the server is discarded
// with no reply, and holds up nothing behind it.
// cc: -Os
// run: --system no_server.toml --boot links --allow-discards
// stdout: ok
#include "channels.h"

int main(void) {
  static unsigned word = 1;
  const unsigned c = getr_to(own_channel(WEFT_CHANNEL_MEMORY));
  for (unsigned request = 0; request < 3; ++request) {
    outct(c, WEFT_CT_WRITE4);
    out(c, (unsigned)&word);
    outt(c, c >> 24), outt(c, c >> 16), outt(c, c >> 8);
    out(c, 2);
    send_end(c);
  }
  spin(200);
  CHECK(!is_ready(c) && word == 1);
  printstrln("ok");
}
