// What the channel ends, processor switch, memory server and boot loader show of their work.
// Nothing in the design reads it. Comments give bit positions for C++.
//
// The channel ends serve one operation a cycle: an instruction, or else one token of a down link.
// Its trace is in the same sample as the retirement of that cycle. A token comes after the
// retiring instruction, which is then not one on a channel end, and every later instruction sees
// it. There is no output buffer for a local destination.
//
// Packets for control ports, and for the core's own server, go up a link like any other. Replies of
// the server and boot loader always go up, on the network of the link that brought the request.
package weft_channel_trace_pkg;
  import weft_token_pkg::*;

  typedef enum logic [1:0] {
    RouteClosed,
    RouteLocal,  // into the queue of a channel end
    RouteUp,     // up a processor link
    RouteJunk
  } route_e;

  typedef struct packed {
    logic [2:0]  padding;
    logic [4:0]  channel;    // 44:40: the receiving end of RouteLocal
    logic [1:0]  link;       // 39:38: the down link if `from_link`, else the link of RouteUp
    logic        from_link;  // 37: the source is a down link, not the retiring instruction
    route_e      route;      // 36:35: RouteClosed unless tokens moved or a route opened
    logic        opened;     // 34: the route is new, even if there was no room for tokens
    logic        moved;      // 33: tokens entered the route; for RouteLocal the queue, bar PAUSE
    logic        is_word;    // 32: four data tokens; else `data` is one token_t
    logic [31:0] data;       // 31:0
  } chanend_trace_t;

  // The memory server and boot loader are one machine, which takes one packet at a time.
  typedef struct packed {
    logic       running;       // 18: level: the core may run
    logic       reply_opened;  // 17: the header follows on `reply_link`
    logic       reply_junked;  // 16: instead: the switch is stopped, or the network has no link
    logic [1:0] reply_link;    // 15:14
    logic       opened;        // 13: the packet on `link` is the next; its tokens come later
    logic [1:0] link;          // 12:11
    logic       allowed;       // 10: level: REMOTE, as a request's last address token finds it
    logic       took;          // 9
    token_t     token;         // 8:0
  } server_trace_t;
endpackage
