// What the stages of the pipeline hand to each other. docs/architecture.md has the picture.
package weft_core_pkg;
  import weft_arch_pkg::*;
  import weft_request_pkg::*;

  // The index of a halfword from RamBase. It has room for the end of the largest RAM.
  typedef logic [$clog2(MaxRamBytes)-1:0] pc_t;

  typedef logic [$clog2(MaxRamBytes)-1:0] byte_index_t;
  typedef logic [$clog2(MaxRamBytes)-3:0] word_index_t;

  function automatic logic [31:0] address_of(pc_t pc);
    // RamBase is also MaxRamBytes, so the sum needs no adder.
    return 32'({pc[$high(pc)], !pc[$high(pc)], byte_index_t'({pc, 1'b0})});
  endfunction

  function automatic logic in_ram(logic [31:0] address, int unsigned ram_bytes);
    return (address & ~(ram_bytes - 1)) == RamBase;
  endfunction

  function automatic threads_t thread_bit(logic valid, thread_t thread);
    return threads_t'(valid) << thread;
  endfunction

  function automatic thread_t thread_of(threads_t one_hot);
    return {one_hot[7:4] != '0, (one_hot & 8'hCC) != '0, (one_hot & 8'hAA) != '0};
  endfunction

  typedef struct packed {
    logic        flag;
    logic [15:0] bits;
  } halfword_t;

  typedef logic [1:0] latency_t;

  // The special registers of 32 bits follow the 16 operand registers in the register file. ED and
  // SED trade places on entry to the kernel, which saves a third write.
  typedef logic [4:0] register_t;
  localparam register_t RegSpc = 5'd16, RegKep = 5'd17, RegKsp = 5'd18, RegStartPc = 5'd19;
  localparam register_t RegEdPair = 5'd20;
  typedef logic [RegEdPair+1:0] live_t;  // a bit for each register

  // Counts the cycles after reset in which the predictor and the registers are zeroed.
  typedef logic [8:0] clear_index_t;

  typedef struct packed {
    logic      valid;
    register_t number;
  } operand_t;

  // A jump that the hardware issues in place of a thread's next instruction.
  typedef enum logic [1:0] {
    EntryNone,
    EntryStart,
    EntryTrap,
    EntryKcall
  } entry_e;

  typedef enum logic [2:0] {
    ConstNext,  // the address after the instruction
    ConstImmediate,
    ConstThreadId,
    ConstThread,
    ConstSr,
    ConstSsr,
    ConstEt
  } constant_e;

  typedef enum logic [1:0] {
    CarryZero,
    CarryOne,
    CarryC,
    CarryNotC
  } carry_e;

  typedef enum logic [4:0] {
    FirstSum,
    FirstC,
    FirstEqual,
    FirstLess,
    FirstMask,
    FirstZext,
    FirstShl,
    FirstAshr,
    FirstSext,
    FirstBitrev,
    FirstByterev,
    FirstClz,
    FirstDropByte,
    FirstShr,
    FirstProduct,
    FirstLoad,
    FirstAnd,
    FirstOr,
    FirstXor,
    FirstAndNot
  } first_e;

  // The second result is the address unless it is needed for more. That is also ED for a trap.
  typedef enum logic [2:0] {
    SecondAddress,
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
    SizeByte,
    SizeHalf,
    SizeWord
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

  // What an instruction does once it has its operands a, b, c and d.
  typedef struct packed {
    logic [1:0]   scale;      // sum = a + (b << scale, inverted or not) + carry
    logic         invert;
    carry_e       carry;
    logic         is_signed;
    logic         at_base;    // the address is a, not the sum
    first_e       first;
    second_e      second;
    logic         load;
    logic         store;
    size_e        size;
    jump_e        jump;
    condition_t   condition;
    logic         accumulate;  // a product's addend is c:d, not c + d
    logic         remainder;  // of a divide, as its first result
    system_e      system;
    resource_op_e resource;
  } control_t;

  // What follows such an instruction is always fetched afresh.
  function automatic logic ends_burst(control_t control);
    return !(control.system inside {SysNone, SysEcall})
           || control.jump inside {JumpComputed, JumpLoaded};
  endfunction

  // An operand that is neither read nor given a constant is 0.
  typedef struct packed {
    logic [3:0]  reads;        // a, b, c and d, from the top bit down
    register_t   a, b, c, d;
    logic        a_is_constant;
    logic        c_is_constant;
    constant_e   constant;
    logic        b_is_immediate;
    logic        b_is_mask;    // the immediate says how many low bits it has
    logic [19:0] immediate;
    operand_t    first;
    operand_t    second;       // written last
    control_t    control;
  } decoded_t;

  // A 2-bit counter: 0 for no known branch, and taken from 2 up.
  typedef logic [1:0] confidence_t;

  typedef struct packed {
    confidence_t confidence;
    pc_t         target;
  } prediction_t;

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
  } thread_pc_t;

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

  // An instruction in D.
  typedef struct packed {
    logic        valid;
    thread_t     thread;
    logic        timed;
    pc_t         pc;
    unpacked_t   unpacked;
    entry_e      entry;
    prediction_t prediction;
    logic        split;  // a stale prediction left the stream between its two halfwords
  } issued_t;

  // What stays with an instruction from R to W.
  typedef struct packed {
    thread_t  thread;
    logic     timed;
    logic     is_entry;
    pc_t      pc;
    pc_t      next;
    operand_t first;
    operand_t second;
    latency_t latency;
  } ticket_t;

  typedef struct packed {
    logic    valid;
    ticket_t ticket;
  } slot_t;

  // An instruction in R or X.
  typedef struct packed {
    logic        valid;
    ticket_t     ticket;
    control_t    control;
    logic        ends_burst;
    logic        replay;  // it does nothing, and is fetched again
    logic [5:0]  bit_count;
    logic        in_kernel;
    prediction_t prediction;
    logic        split;
  } ready_t;

  // An instruction in A or W.
  typedef struct packed {
    logic        valid;
    ticket_t     ticket;
    system_e     system;
    logic        asked;         // A resource answers it.
    logic        takes;         // It is OpTake.
    logic        clears_events;
    logic        writes_other;  // a register of the thread that the answer names
    logic        again;         // It did nothing, and is fetched again.
    logic        sleeps;
    logic        redirected;
    logic        is_load;       // Its first result comes from memory.
    logic        traps;
    logic [3:0]  trap;
    logic        outside;       // The address of SETKEP, or the handler of OpTake, is not in RAM.
    logic        is_interrupt;
    logic [31:0] first;
    logic [31:0] second;
  } finished_t;

  // A result on its way to the register file.
  typedef struct packed {
    logic        valid;
    thread_t     thread;
    register_t   number;
    logic [31:0] value;
  } result_t;

  // The results that an instruction in R may need, youngest first.
  typedef enum int unsigned {
    FromXSecond,
    FromXFirst,
    FromMSecond,
    FromMFirst,
    FromASecond,
    FromAFirst,
    FromWSecond,
    FromWFirst,
    FromWrittenSecond,
    FromWrittenFirst
  } bypass_e;
  localparam int unsigned Bypasses = int'(FromWrittenFirst) + 1;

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

  // What W needs to know of its thread, looked up in A.
  typedef struct packed {
    status_t sr;
    status_t sr_if_done;
    logic    ed_bank;
    logic    kep_in_ram;
    logic    held;
  } committer_t;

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

  // How the instruction in W ends.
  typedef struct packed {
    logic       done;
    logic       sleeps;
    logic       taken;  // an event or interrupt
    logic       traps;
    logic [3:0] trap;
    logic       halts;
    status_t    sr;     // afterwards
  } verdict_t;

  // The RAM's data port.
  typedef struct packed {
    word_index_t word;
    logic [3:0]  write_bytes;
    logic [31:0] data;
    logic [1:0]  write_flags;
    logic        flag;
  } data_access_t;
endpackage
