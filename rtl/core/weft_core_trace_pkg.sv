// What a core shows of its work, for the checker, waveforms and profiles. Nothing in the design
// reads it, so synthesis removes it when it is left open.
package weft_core_trace_pkg;
  import weft_request_pkg::*;

  typedef enum logic [2:0] {
    RetireNone,
    RetireDone,
    RetirePaused,  // on a resource or a wait instruction; it will run again
    RetireTrap,
    RetireEvent,  // For this and the next, `pc` is the instruction that did not run.
    RetireInterrupt,
    RetireHalted  // a trap with KEP outside RAM: the thread stops for good
  } retire_kind_e;

  typedef struct packed {
    logic        valid;
    thread_t     thread;
    logic [3:0]  number;
    logic [31:0] value;
  } register_write_t;

  typedef struct packed {
    logic [3:0]  bytes;    // lanes written; none when there is no store
    logic [31:0] address;  // of the first byte
    logic [31:0] data;     // in its lanes
  } store_t;

  // The instruction in W. Accesses to RAM appear in the order in which they happened.
  typedef struct packed {
    retire_kind_e    kind;
    thread_t         thread;
    logic [31:0]     pc;
    register_write_t first;
    logic            is_late;    // The value of `first` is floating point, and comes a cycle later.
    register_write_t second;     // If both name one register, this is the value it keeps.
    store_t          store;
    logic [12:0]     sr;         // afterwards, with WAITING as 0
    logic [3:0]      trap_type;
    logic [31:0]     ed;         // the new ED of a trap, event or interrupt
  } retire_t;

  // Why a slot retired nothing.
  typedef enum logic [2:0] {
    SlotUsed,
    SlotBranch,
    SlotLoad,
    SlotMultiply,  // and shift, and floating point
    SlotDivide,
    SlotFetch,
    SlotResource,
    SlotIdle  // no thread wanted it
  } slot_e;

  typedef struct packed {
    logic        valid;
    thread_t     thread;
    logic [14:0] halfword;  // index of the instruction from RamBase
  } issue_t;

  typedef struct packed {
    issue_t       issue;       // in D; it is in R, X, M, A and W in the next five cycles
    retire_t      retire;
    logic [31:0]  late_value;  // of the first result of the cycle before, if that was late
    slot_e        slot;        // of W
    ram_request_t server;      // a served access of the RAM port, delayed to the W of its slot
    threads_t     runnable;
  } core_trace_t;
endpackage
