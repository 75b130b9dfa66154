// How the pipeline asks a resource for something. One request may start in every cycle:
//
//   X  request_t. It may still be cancelled, so it changes nothing.
//   M  `confirm` is high if the request of the cycle before stands.
//   A  The resource acts on the edge that ends this cycle.
//   W  response_t, from registers. The instruction retires, pauses or traps.
//
// A thread has one confirmed request under way at most; its next is at least 4 cycles later.
package weft_request_pkg;
  import weft_arch_pkg::*;

  typedef logic [$clog2(MaxThreads)-1:0] thread_t;
  typedef logic [MaxThreads-1:0] threads_t;

  // Named after the instruction. The comments say where `id` or `data` is not the plain operand.
  typedef enum logic [5:0] {
    OpGetr,  // id: the type
    OpFreer,
    OpGetst,
    OpInitPc,  // These three only check `id` and give `target`; the pipeline writes the register.
    OpInitReg,
    OpSetReg,
    OpSetMasterReg,  // This and the next three: id is the caller's own thread identifier.
    OpSsync,
    OpFreet,
    OpClre,
    OpStart,
    OpMsync,
    OpMjoin,
    OpSetv,
    OpSetev,
    OpEet,  // EEU is this with data 1.
    OpEef,  // EDU is this with data 1.
    OpTake,  // No id. Fires the caller's first ready event or interrupt; the result is its ED.
    OpSetc,
    OpSetd,
    OpGetd,
    OpIn,
    OpOut,
    OpInt,
    OpOutt,
    OpInct,
    OpOutct,
    OpChkct,
    OpTestct,
    OpTestwct,
    OpTestlcl,
    OpSetn,
    OpGetn,
    OpInshr,  // For this and the next, the result is the whole new value of the register in `data`.
    OpOutshr,
    OpInpw,
    OpOutpw,
    OpPeek,
    OpEndin,
    OpSetpsc,
    OpSetpt,
    OpClrpt,
    OpGetts,
    OpSyncr,
    OpSettw,
    OpSetclk,
    OpSetrdy
  } resource_op_e;

  typedef struct packed {
    logic         valid;
    resource_op_e op;
    thread_t      thread;
    logic [31:0]  id;
    logic [31:0]  data;
    logic [5:0]   bit_count;     // of INPW and OUTPW: 1 to 32
    logic         unprivileged;  // PRIV_CHECK is on and INK is 0
  } request_t;

  // Each bit of an outcome answers one question, because W has no time to decode it.
  typedef struct packed {
    logic traps;  // with ED = id
    logic is_link_error;
    logic asks_again;
    logic sleeps;
    logic stops;
  } outcome_bits_t;

  typedef enum logic [$bits(outcome_bits_t)-1:0] {
    Done            = 5'b00000,  // also when nothing was asked
    Stop            = 5'b00001,  // Done, and the thread runs no more (FREET).
    Retry           = 5'b00100,  // only for a clash on a shared resource, or a void OpTake
    Pause           = 5'b00110,
    IllegalResource = 5'b10000,
    LinkError       = 5'b11000
  } outcome_e;

  typedef struct packed {
    outcome_e    outcome;
    logic [31:0] result;
    thread_t     target;  // whose register OpInitPc, OpInitReg, OpSetReg or OpSetMasterReg writes
  } response_t;

  // What OpTake chose, from registers, in A: a cycle early, so that the handler is fetched in A.
  typedef struct packed {
    logic        is_interrupt;
    logic [15:0] address;  // the resource's vector
  } handler_t;

  // From the resources to the scheduler, a bit for each thread, from registers.
  typedef struct packed {
    // Pulse: what the thread paused on may serve it now. Never before the W cycle of the Pause.
    threads_t wake;
    // Level: the thread is allocated. While it is not, its SR is 0.
    threads_t in_use;
    // Pulse: the thread starts afresh, from the pc of its last OpInitPc.
    threads_t start;
    // Level: OpTake would fire. It follows a request within 3 cycles of W, and a change of EEBLE
    // or IEBLE within 2. From the cycle after W, it is 0 for a parked thread and for one that a
    // lock or barrier released.
    threads_t event_pending;
  } thread_signals_t;

  // The RAM port of the memory server and boot loader. It is served when the pipeline leaves the
  // RAM idle; `ready` says so in the same cycle, and read data follows with `read_valid`.
  typedef struct packed {
    logic                           valid;
    logic [3:0]                     write_bytes;  // none for a read
    logic [$clog2(MaxRamBytes)-3:0] word;         // index from RamBase
    logic [31:0]                    data;
  } ram_request_t;

  typedef struct packed {
    logic        ready;
    logic        read_valid;
    logic [31:0] data;
  } ram_response_t;
endpackage
