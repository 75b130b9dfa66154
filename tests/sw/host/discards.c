// Each way in which a packet can have nowhere to go.
// cc: -g -DDESTINATION=weft_chanend_id(0,5) -DNETWORK=0
// cc: -g -DDESTINATION=weft_chanend_id(1,5) -DNETWORK=0
// cc: -g -DDESTINATION=weft_chanend_id(0,200) -DNETWORK=0
// cc: -g -DDESTINATION=0x00400002 -DNETWORK=0
// cc: -g -DDESTINATION=0x80000002 -DNETWORK=0
// cc: -g -DDESTINATION=weft_chanend_id(0,0) -DNETWORK=2
// engines: model rtl check
// run: --system pair-5w
// status: 120
// stderr: was discarded
// stderr: core 1 thread 0 sent it from channel end 0
// stderr: (discards.c:22)
// stats: /discarded_packets == 1
#include "streams.h"

int main(void) {
  const chanend_t c = connect_ends_of_line();
  if (!is_last_core()) return 0;
  chanend_set_dest(c, DESTINATION);
  chanend_set_network(c, NETWORK);
  chanend_out_word(c, 1);
  chanend_out_end_token(c);
}
