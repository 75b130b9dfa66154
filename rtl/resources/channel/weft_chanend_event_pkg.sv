// What the channel ends tell the event logic, which keeps their vectors, enables and owners.
package weft_chanend_event_pkg;
  localparam int unsigned MaxChanends = 32;

  typedef logic [$clog2(MaxChanends)-1:0] chanend_t;
  typedef logic [MaxChanends-1:0] chanends_t;

  // About the request in W, from registers. No flag is set for one that traps or is retried.
  typedef struct packed {
    chanend_t number;
    logic     allocated;  // by GETR: its event state is reset, and the caller owns it
    logic     freed;
    logic     owned;      // an input, test, SETC or event instruction: the caller becomes the owner
  } chanend_notice_t;
endpackage
