// What the resources show of time, for the checker. Nothing in the design reads it.
//
// A trace belongs with the retirement of the same cycle. Apply them in this order:
//
//   1. `fell`     steps 2 to 4 of a port's falling edge
//   2. `sampled`  the steps of its sampling edge, whichever edge that is
//   3. the retirement, which sees `now`, `clock_high` and `levels`
//   4. `counted`  step 1 of a falling edge, whose `fell` follows one or two cycles later
//
// `fell` and `sampled` are put off by a cycle when an instruction acts on the port. `counted` is
// left out when the retirement zeroes the count. Only data ports that are in use show edges.
package weft_resource_trace_pkg;
  import weft_resource_pkg::*;

  typedef struct packed {
    logic ready_out;  // This and the next are the state after step 3, to be compared.
    logic driving;
    logic ready_in;   // what `sampled` latches
    logic has_reader; // This and the next are what the edges saw. They lag by up to 3 cycles.
    logic armed;
    logic counted;
    logic sampled;
    logic fell;
  } port_trace_t;

  typedef struct packed {
    logic [7:0]                 clock_high;  // a bit for each clock block; STOPR pauses on it
    logic [7:0]                 clock_rose;  // as the ports see it, after any edge delay
    logic [7:0]                 clock_fell;
    pins_t                      groups;      // each port's output group after step 3, not inverted
    logic [21:0]                padding;     // keeps the other fields on word boundaries
    logic                       idle;        // idle_o
    logic                       counting;    // more than `now` changes as time passes
    pins_t                      levels;      // what `sampled` or PEEK saw, before inversion
    port_trace_t [MaxPorts-1:0] ports;
    logic [31:0]                fired;       // identifier behind a RetireEvent or RetireInterrupt
    logic [31:0]                now;
  } resource_trace_t;
endpackage
