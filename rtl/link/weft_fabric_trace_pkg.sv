// What the system switch and the links show of their work, for the checker and waveforms. Nothing
// in the design reads it. Comments give bit positions for C++; a field is 0 unless its event
// happened.
//
// The ports of a switch with L system links (NRZ first, then parallel) are numbered: system link n
// is n, link k of processor p is L + LinksPerCore * p + k, and the control port is last.
//
// All traces of a node are registered once, so they line up. Within a cycle, apply them in this
// order: each link's receive side; ports' `entered`; `withdrawn`; `route`; `acts`; ports' `left`;
// each link's send side.
package weft_fabric_trace_pkg;
  import weft_token_pkg::*;

  typedef struct packed {
    // 20: this output was claimed, and its link was disabled before it had credit for a token.
    // The route is undone, and the input waits for a new `route` with the same header.
    logic   withdrawn;
    logic   left;           // 19: a link, core or the control port took a token from this output
    token_t left_token;     // 18:10
    logic   entered;        // 9: this input took a token
    token_t entered_token;  // 8:0
  } port_trace_t;

  // A `route` comes after the last token of its header has entered (for a static link, before the
  // first token enters), and after the closer of the output's last route has left. It follows the
  // registers as of the last `acts`. It is the lowest free candidate, but an output can take a few
  // cycles to become free. A header that a closer cuts short has no `route`.
  //
  // The header's form, and whether the link is static, go by the registers as they were when the
  // input first saw the packet, which `static_in` and `short_in` give.
  typedef struct packed {
    // 63:32: V of the reply, for a request that reads. Bits that software cannot write are a few
    // cycles old.
    logic [31:0] value;
    logic [1:0]  source_kind;    // 31:30: for QSTATUS
    logic [5:0]  source_number;  // 29:24
    logic [2:0]  padding;
    logic        acts;           // 20: the well-formed request that last reached its END acts
    logic        static_in;      // 19
    logic        short_in;       // 18: the header came as one token
    logic        junk;           // 17: the route has no output
    logic        route;          // 16
    logic [7:0]  route_output;   // 15:8
    logic [7:0]  route_input;    // 7:0
  } switch_trace_t;

  typedef enum logic [2:0] {
    LinkErrorNone,
    LinkErrorPattern,
    LinkErrorCollision,  // two wires at once
    LinkErrorTruncated,
    LinkErrorOverflow,
    LinkErrorOutOfStep,
    LinkErrorCheck       // a check is wrong or missing
  } link_error_e;

  // Receive side, in order: `received`, `error`, `buffered`, `teardown`, `end_added`.
  // Send side: each token that left the switch is `sent` or `discarded`, in order, then or later.
  // Levels are those in force for this cycle's events.
  typedef struct packed {
    logic        taken_back;      // 37: a token that was held back has been discarded
    logic        sent_check;      // 36: `sent_token` is a check token or a check byte
    logic        received_check;  // 35: so is `received_token`, and it is right
    logic [2:0]  code;            // 34:32: level: XLINK bits 30:28 in force
    logic        enabled;         // 31: level
    logic        recovering;      // 30: level
    logic        hunting;         // 29: level: the receiver ignores the wires
    logic        discarded;       // 28
    logic        sent_nop;        // 27: this or `sent` comes with or before the first transition
    logic        sent;            // 26: hardware tokens included
    token_t      sent_token;      // 25:17
    logic        end_added;       // 16: an END went into the buffer
    logic        teardown;        // 15: RECOVER was entered or ENABLE cleared: counters are zeroed
    logic        buffered;        // 14: `received_token` went into the buffer
    link_error_e error;           // 13:11: the last three come with their `received`
    logic        received_nop;    // 10: this or `received` is up to 8 cycles after the transition
    logic        received;        // 9: hardware tokens included
    token_t      received_token;  // 8:0
  } link_trace_t;
endpackage
