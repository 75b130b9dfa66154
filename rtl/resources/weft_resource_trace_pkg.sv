// What the resources show of time, for the harness. Nothing in the design reads it.
//
// The trace of a cycle belongs with that cycle's retirement, and so describes the cycle before, in
// which the instruction acted. docs/port-contract.md has the details.
package weft_resource_trace_pkg;
  typedef struct packed {
    logic        idle;              // idle_o
    logic        counting;          // more than `now` changes as time passes
    logic        reference_ticked;
    logic [15:0] clock_pins;        // the 1-bit ports that are the source of a running clock block
    logic [7:0]  clock_rose;        // a bit for each block, as its ports see it
    logic [7:0]  clock_fell;
    logic [31:0] fired;             // identifier behind a RetireEvent or RetireInterrupt
    logic [31:0] now;
  } resource_trace_t;
endpackage
