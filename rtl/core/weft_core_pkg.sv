// What the stages of the pipeline hand to each other. docs/architecture.md has the picture.
package weft_core_pkg;
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_fpu_pkg::fpu_operation_e;

  // ---- Addresses ----

  // The index of a halfword from RamBase. It has room for the end of the largest RAM.
  typedef logic [$clog2(MaxRamBytes)-1:0] pc_t;

  typedef logic [$clog2(MaxRamBytes)-1:0] byte_index_t;
  typedef logic [$clog2(MaxRamBytes)-3:0] word_index_t;

  function automatic logic [31:0] address_of(pc_t pc);
    // RamBase is also MaxRamBytes, so the sum needs no adder.
    return 32'({pc[$high(pc)], !pc[$high(pc)], byte_index_t'({pc, 1'b0})});
  endfunction

  function automatic pc_t pc_of(logic [31:0] address, int unsigned ram_bytes);
    return pc_t'((address & (ram_bytes - 1)) >> 1);
  endfunction

  // Drops the bits that this RAM has no use for, and with them the logic that would carry them.
  function automatic pc_t trimmed(pc_t pc, int unsigned ram_bytes);
    return pc & pc_t'(ram_bytes - 1);
  endfunction

  function automatic logic in_ram(logic [31:0] address, int unsigned ram_bytes);
    return (address & ~(ram_bytes - 1)) == RamBase;
  endfunction

  // One input of a multiplexer whose inputs are ORed together.
  function automatic logic [31:0] only_if(logic condition, logic [31:0] word);
    return word & {32{condition}};
  endfunction

  // Counts the cycles after reset in which the predictor and the registers are zeroed.
  typedef logic [8:0] clear_index_t;

  // ---- Threads and slots ----

  function automatic threads_t first_threads(int unsigned count);
    return threads_t'((1 << count) - 1);
  endfunction

  function automatic threads_t thread_bit(logic valid, thread_t thread);
    return threads_t'(valid) << thread;
  endfunction

  function automatic thread_t thread_of(threads_t one_hot);
    return {one_hot[7:4] != '0, (one_hot & 8'hCC) != '0, (one_hot & 8'hAA) != '0};
  endfunction

  function automatic thread_t lowest_thread(threads_t candidates);
    lowest_thread = '0;
    for (int t = MaxThreads - 1; t >= 0; t--) if (candidates[t]) lowest_thread = thread_t'(t);
  endfunction

  // The thread that has something, if one does.
  typedef struct packed {
    logic    valid;
    thread_t thread;
  } holder_t;

  typedef logic [$clog2(Frame)-1:0] frame_slot_t;
  typedef logic [Frame-1:0] frame_slots_t;

  // A write of PsPace.
  typedef struct packed {
    logic         valid;
    thread_t      thread;
    frame_slots_t expected;
    logic [3:0]   request;  // the pace plus the first slot
  } claim_t;

  // Which burst thread has the slots that timed and paced threads leave. The masks are one-hot.
  typedef struct packed {
    threads_t owner;
    logic     issues;  // The owner issues in this cycle.
  } turn_t;

  typedef struct packed {
    logic     valid;  // The rival is the owner from the next cycle.
    threads_t rival;
  } handover_t;

  // ---- Registers ----

  // The special registers of 32 bits follow the 16 operand registers in the register file. The
  // first four are only ever written as a first result, and the other four as a second.
  //
  // Entering the kernel flips the thread's `bank`, which picks from the two pairs. That turns ED
  // into SED, and the spare SPC, which every instruction that might trap has written, into SPC.
  typedef logic [4:0] register_t;
  localparam register_t RegSpcPair = 5'd16, RegKep = 5'd18, RegBadHandler = 5'd19;
  localparam register_t RegEdPair = 5'd20, RegKsp = 5'd22, RegStartPc = 5'd23;

  function automatic register_t of_pair(register_t pair, logic bank);
    return pair | register_t'(bank);
  endfunction

  typedef struct packed {
    logic      valid;
    register_t number;
  } operand_t;

  // An instruction reads up to four operands: a, b, c and d.
  localparam int unsigned Operands = 4;

  // A result on its way to the register file.
  typedef struct packed {
    logic        valid;
    thread_t     thread;
    register_t   number;
    logic [31:0] value;
  } result_t;

  // Where an operand comes from. The numbers give the latest choice, that between the two halves of
  // the register file, the shortest way through a multiplexer.
  typedef enum logic [2:0] {
    FiledFirst    = 3'd0,
    FiledSecond   = 3'd4,
    Other         = 3'd1,  // a constant, or what the register file forwards
    OfferedSecond = 3'd5,
    FirstInW      = 3'd2,
    FirstInA      = 3'd6,
    FirstInM      = 3'd3,
    FirstInX      = 3'd7
  } source_e;

  // Where an operand is when the register file does not have it yet.
  typedef struct packed {
    logic    valid;
    source_e source;
  } bypass_t;

  // Which second result is on offer. One bit at most is set.
  typedef struct packed {
    logic from_a;
    logic from_w;
    logic just_written;
  } offer_t;

  typedef struct packed {
    logic burst;
    logic fast;
    logic sink;
    logic ink;
    logic inint;
    logic inenb;
    logic ieble;
    logic eeble;
  } status_t;

  function automatic logic [SrBurst:0] word_of_status(status_t status);
    word_of_status           = '0;
    word_of_status[SrBurst]  = status.burst;
    word_of_status[SrFast]   = status.fast;
    word_of_status[SrSink:0] = status[SrSink:0];
  endfunction

  function automatic status_t status_of_word(logic [31:0] word);
    return {word[SrBurst], word[SrFast], word[SrSink:0]};
  endfunction

  // The registers of a thread that are too small for the register file.
  typedef struct packed {
    status_t    sr;
    status_t    ssr;
    logic [3:0] et;
  } kernel_state_t;

  // ---- Fetching ----

  typedef struct packed {
    logic        flag;
    logic [15:0] bits;
  } halfword_t;

  // A 2-bit counter: 0 for no known branch, and taken from 2 up.
  typedef logic [1:0] confidence_t;

  typedef struct packed {
    confidence_t confidence;
    pc_t         target;
  } prediction_t;

  // What is predicted for a pair of halfwords, in the order fetched. One at most is followed.
  typedef struct packed {
    confidence_t [1:0] confidences;
    pc_t               target;
  } pair_prediction_t;

  // Trains the predictor. A branch is known by its last halfword.
  typedef struct packed {
    logic        valid;
    pc_t         pc;
    prediction_t prediction;
  } training_t;

  typedef struct packed {
    logic    valid;
    thread_t thread;
    pc_t     pc;
  } fetch_t;

  // The pair of halfwords that the RAM delivers in F1.
  typedef struct packed {
    fetch_t     fetch;
    halfword_t  first;
    halfword_t  second;
    logic [1:0] taken;  // whether each ends a branch that is predicted to be taken
  } landing_t;

  // ---- Decoding ----

  // The top bits of BT, BF, BU, RETSP and the other u6 instructions.
  localparam logic [3:0] BranchGroup = 4'h7;

  // How many of the following slots cannot use an instruction's result.
  localparam int unsigned MaxLatency = LatencyFloat;
  typedef logic [$clog2(MaxLatency+1)-1:0] latency_t;

  // W must have heard a resource's answer before the thread's next instruction leaves X.
  localparam int unsigned LatencyResource = PacedWaitCycles - 1;

  // A jump that the hardware issues in place of a thread's next instruction.
  typedef enum logic [2:0] {
    EntryNone       = 3'b000,
    EntryTrap       = 3'b100,
    EntryKcall      = 3'b101,
    EntryBadHandler = 3'b110,
    EntryStart      = 3'b111
  } entry_e;

  // How many operands a halfword packs.
  typedef enum logic [1:0] {
    Three,
    Two,
    One,
    Zero
  } arity_e;

  typedef struct packed {
    arity_e     arity;
    logic [3:0] x, y, z;
  } fields_t;

  typedef struct packed {
    logic        is_32_bit;
    logic        long_form;   // l2r to l6r
    logic        short_form;  // 3r to 0r; neither for the forms with a wide immediate
    logic [15:0] bits;        // the halfword with the opcode
    logic [9:0]  prefix;
    logic        variant;     // bit 4 of the first halfword, which is part of an l2r opcode
    fields_t     fields;      // of the first halfword
    fields_t     more;        // of the second
  } unpacked_t;

  typedef enum logic [2:0] {
    ConstZero,
    ConstNext,  // the address after the instruction
    ConstImmediate,
    ConstThreadId,
    ConstThread,
    ConstSr,
    ConstSsr,
    ConstEt
  } constant_e;

  // What stands in for the operands that are not registers. Any other operand is 0.
  typedef struct packed {
    constant_e   kind;  // of a and c
    logic        b_is_immediate;
    logic        b_is_mask;  // b has as many low bits set as the immediate says
    logic [19:0] immediate;
  } constants_t;

  typedef enum logic [1:0] {
    CarryIfInverted,  // which makes the sum a difference
    CarryNone,
    CarryC            // or borrow, if inverted
  } carry_e;

  typedef enum logic [4:0] {
    FirstSum,
    FirstC,
    FirstLess,
    FirstEqual,
    FirstAnd,
    FirstOr,
    FirstXor,
    FirstAndNot,
    FirstShl,
    FirstMask,
    FirstShr,
    FirstAshr,
    FirstZext,
    FirstSext,
    FirstBitrev,
    FirstByterev,
    FirstClz,
    FirstProduct,
    FirstFloatComparison
  } first_e;

  // The second result is the address unless it is needed for more, because that is ED for a trap.
  // A resource's answer takes its place in W.
  typedef enum logic [2:0] {
    SecondAddress,
    SecondC,  // which travels as the first result
    SecondLoaded,
    SecondFloat,  // which comes in the cycle after W
    SecondProduct,
    SecondCarry,
    SecondCrc8,
    SecondCrc32
  } second_e;

  // On operand c. It gates a jump, a wait or an ecall.
  typedef struct packed {
    logic if_set;
    logic if_clear;
  } condition_t;

  typedef enum logic [1:0] {
    JumpNone,
    JumpPredicted,
    JumpComputed,
    JumpLoaded
  } jump_e;

  typedef enum logic [1:0] {
    SizeWord,
    SizeHalf,
    SizeByte
  } size_e;

  typedef enum logic [3:0] {
    SysNone,
    SysEcall,
    SysSetSr,
    SysClearSr,
    SysWait,
    SysKcall,
    SysKret,
    SysSetKep,
    SysLoadSsr,
    SysLoadEt,
    SysGetPs,
    SysSetPs,
    SysDivide,
    SysResource,
    SysIllegal,
    SysPastEnd
  } system_e;

  // What an instruction does once it has its operands. All zeros is an addition.
  typedef struct packed {
    logic [1:0]     scale;       // sum = a + (b << scale, inverted or not) + carry
    logic           invert;
    carry_e         carry;
    logic           is_signed;
    logic           at_base;     // The address is a, not the sum.
    first_e         first;
    second_e        second;
    logic           load;        // into the first result, unless that is FirstC
    logic           store;       // of c
    size_e          size;
    jump_e          jump;
    condition_t     condition;
    logic           accumulate;  // A product's addend is c:d, not c + d.
    logic           remainder;   // is a divide's first result
    system_e        system;
    resource_op_e   resource;
    fpu_operation_e fpu;
  } control_t;

  typedef struct packed {
    operand_t   a, b, c, d;
    constants_t constants;
    logic       is_bit_position;  // The immediate is still an index into the table of widths.
    operand_t   first;
    operand_t   second;           // wins, if both name one register
    latency_t   latency;          // of no account if it ends a burst
    control_t   control;
  } decoded_t;

  // A resource instruction that changes nothing which the thread's next instruction could miss.
  function automatic logic is_transfer(control_t control);
    return control.system == SysResource && !(control.resource inside {
      OpGetr, OpFreer, OpGetst, OpInitPc, OpInitReg, OpSetReg, OpSetMasterReg, OpSsync, OpFreet,
      OpClre, OpStart, OpMsync, OpMjoin, OpTake
    });
  endfunction

  // What follows such an instruction is fetched afresh, unless it is a transfer that was waited
  // for.
  function automatic logic ends_burst(control_t control);
    return !(control.system inside {SysNone, SysEcall})
           || control.jump inside {JumpComputed, JumpLoaded};
  endfunction

  // ---- The instruction in each stage ----

  typedef struct packed {
    logic        valid;
    thread_t     thread;
    logic        timed;  // A burst thread's instruction is neither this nor the next.
    logic        paced;
    logic        flag;
    pc_t         pc;
    unpacked_t   unpacked;
    entry_e      entry;
    logic        split;  // A stale prediction left the stream between its two halfwords.
  } in_decode_t;

  // What stays with an instruction from R to W.
  typedef struct packed {
    thread_t  thread;
    logic     timed;
    logic     paced;
    logic     is_entry;
    pc_t      pc;
    pc_t      next;
    operand_t first;
    operand_t second;
    latency_t latency;
    logic     second_is_late;   // It is not finished before W,
    logic     second_is_float;  // or even there.
  } ticket_t;

  typedef struct packed {
    logic    valid;
    ticket_t ticket;
  } in_flight_t;

  typedef struct packed {
    logic        valid;
    ticket_t     ticket;
    control_t    control;
    constants_t  constants;
    logic        is_waited_for;  // The thread's next instruction keeps LatencyResource slots away.
    logic        split;
  } in_read_t;

  typedef struct packed {
    logic        valid;
    logic        requests;   // It is valid, and for a resource.
    ticket_t     ticket;
    control_t    control;
    logic        ends_burst;
    logic        replay;     // It does nothing, and is fetched again.
    logic        stands_in;  // It is a replay of an earlier instruction, which was lost.
    logic        cut_in;     // It takes an event without having issued, so its pc is not known.
    logic [5:0]  bit_count;
    logic        in_kernel;
    prediction_t prediction;
    logic        split;
  } in_execute_t;

  typedef struct packed {
    logic        valid;        // Nothing older of its thread has ended.
    logic        acts;         // It is valid, and no replay.
    logic        asks;         // It acts, on a resource.
    ticket_t     ticket;
    control_t    control;
    logic        ends_anyway;
    logic        stands_in;
    logic        cut_in;
    logic        taken;        // Its condition holds.
    logic        denied;       // It needs a privilege that the thread lacks.
    prediction_t prediction;
    logic        split;
    logic [31:0] address;
  } in_memory_t;

  // A and W share a record. A corrects the fields from `traps` on.
  typedef struct packed {
    logic        valid;
    ticket_t     ticket;
    system_e     system;         // SysNone if it is to run again
    second_e     second_kind;
    logic        asked;          // A resource answers it.
    logic        takes;          // It is OpTake.
    logic        clears_events;
    logic        again;          // It did nothing, and is fetched again.
    logic        sleeps;
    logic        waits_for_event;
    logic        divides;
    logic        ends;           // What its thread issued behind it is flushed.
    logic        redirects;      // It ends and has the fetch port. If not, W restarts the thread.
    logic        is_load;        // Its first result comes from memory.
    logic        jumps_loaded;
    logic        traps;
    logic [3:0]  trap;
    logic        outside;        // The address of SETKEP, or the handler of OpTake, is not in RAM.
    logic        is_interrupt;
    pc_t         successor;      // where its thread goes on
    logic [31:0] first;
    logic [31:0] second;
  } finishing_t;

  // What W needs to know of its thread, looked up in A.
  typedef struct packed {
    status_t sr;
    status_t sr_if_done;
    logic    bank;
    logic    kep_in_ram;
  } committer_t;

  // How the instruction in W ends.
  typedef struct packed {
    logic       done;
    logic       sleeps;
    logic       taken;          // an event or interrupt
    logic       traps;
    logic [3:0] trap;
    logic       halts;
    logic       stops;          // It halts, or is FREET.
    logic       enters_kernel;
    logic       clashes;        // It must wait for the thread that it writes to drain.
    logic       rewinds;        // It is to run again, though A did not know.
    logic       restarts;       // The thread's buffer is dropped, and filled from its saved pc.
    entry_e     entry;          // what the thread issues next
    status_t    sr;             // afterwards
  } verdict_t;

  // ---- Memory ----

  typedef struct packed {
    logic        valid;
    thread_t     thread;
    logic        write;
    logic [31:0] address;
    logic [3:0]  lanes;
    logic [31:0] data;
  } bus_access_t;

  typedef struct packed {
    logic        done;
    logic        fault;
    logic [31:0] data;
  } bus_answer_t;

  // The RAM's data port.
  typedef struct packed {
    word_index_t word;
    logic [3:0]  write_bytes;
    logic [31:0] data;
    logic [1:0]  write_flags;
    logic        flag;
  } data_access_t;

  // What the divider has for the thread in M.
  typedef struct packed {
    logic        done;
    logic        fault;
    logic [31:0] first;
    logic [31:0] remainder;
  } quotient_t;
endpackage
