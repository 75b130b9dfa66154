// What ports and clock blocks share with the logic around them, in docs/port-contract.md's terms.
package weft_port_pkg;
  import weft_command_pkg::*;

  localparam int unsigned MaxPinDelay = 5;
  localparam int unsigned MaxClocks   = 8;
  localparam int unsigned MaxPinPorts = 16;  // the 1-bit ports, which can be clocks and strobes

  // From a clock block to its ports.
  typedef struct packed {
    logic next_rises;           // This and the next three are for the next cycle.
    logic next_rises_by_itself; // from an internal source, which is known sooner
    logic next_falls;
    logic next_ready;
    logic was_high;             // in the last cycle
    logic starts;               // STARTR acts in this cycle
  } clock_t;

  typedef clock_t [MaxClocks-1:0] clocks_t;

  typedef struct packed {
    logic resets;
    logic starts;
    logic stops;
    logic sets_source;
    logic sets_divide;
    logic sets_ready_port;
    logic sets_rise_delay;
    logic sets_fall_delay;
  } clock_action_t;

  // The instruction in A, for a clock block.
  typedef struct packed {
    clock_action_t does;
    logic          names_port;  // its operand is this 1-bit port:
    logic [3:0]    port;
    logic [11:0]   data;
  } clock_command_t;

  typedef struct packed {
    logic       in_use;
    logic       running;
    logic       keeps_running;  // into the next cycle, unless an instruction acts on it
    logic       high;
    logic       from_pin;
    logic       from_core;
    logic       divided;
    logic       delayed;
    logic [3:0] source_port;
  } clock_status_t;

  // A reset makes all of these 0, but for the first two.
  typedef struct packed {
    last_bit_t  word_last_bit;   // from the transfer width
    logic       moves_data;      // it is on, and drives neither a clock nor a ready signal
    logic       drives_clock;
    logic       drives_ready;
    logic       buffered;
    logic       strobed;
    logic       handshaken;
    logic       slave;
    logic       uses_ready_in;   // This and the next follow from the three above.
    logic       uses_ready_out;
    logic       fixed_input;
    logic       fixed_output;
    logic       floats_zeros;
    logic       floats_ones;
    logic       inverts;
    logic       samples_late;
    logic [2:0] pin_delay;
    logic [2:0] clock;
    logic       has_ready_source;
    logic [4:0] ready_source;    // a port's slot
  } port_settings_t;

  // What a paused instruction waits for.
  typedef struct packed {
    logic word;     // an input
    logic room;     // an output, SETPT or SETPSC
    logic drained;  // SYNCR
    logic on_pins;  // SETCLK, on block 0
  } port_need_t;

  // A condition, as the samples that meet it. A 1-bit port takes any difference as `greater`.
  typedef struct packed {
    logic less;
    logic equal;
    logic greater;
    logic only_new;  // an equal sample counts only after one that was not
  } port_test_t;

  // What the instruction in M writes a cycle before it acts. A port tests its condition a cycle
  // ahead, so this makes the first test after SETD or SETC use the new values.
  typedef struct packed {
    logic        ends_input;  // ENDIN, which is not written early but has far to go
    logic        sets_data;
    logic        sets_test;
    port_test_t  test;
    logic [31:0] data;
  } port_preview_t;

  // The instruction in A.
  typedef struct packed {
    port_need_t  need;
    logic        lacks_operand;    // SETRDY names no port that is on, and so traps
    logic        reads;            // IN, INSHR or INPW
    logic        gets_level;       // PEEK
    logic        gets_data;        // GETD
    logic        writes;           // OUT, OUTSHR or OUTPW
    logic        ends_input;       // ENDIN
    logic        limits_input;     // SETPSC
    logic        limits_output;    // SETPSC or OUTPW
    logic        limits_if_paused; // INPW
    logic        sets_width;       // SETTW
    logic        sets_time;        // SETPT
    logic        clears_time;      // CLRPT
    logic        sets_clock;       // SETCLK
    logic        sets_source;      // SETRDY
    logic        sets_condition;
    logic        clears_buffer;
    logic        fixes_direction;
    logic        drops_word;       // SETC, SETD or SETV on a fixed input
    last_bit_t   last_bit;         // from the bit count of SETTW, SETPSC, INPW or OUTPW
    logic [4:0]  operand;          // SETCLK's clock block, or the slot of SETRDY's port
    logic [31:0] data;
  } port_command_t;

  // A port's answer to the instruction in A. The first two are 0 if that names another port.
  typedef struct packed {
    logic        pauses;
    logic        keeps_clock;  // It is a SETCLK that pauses.
    logic        is_output;
    logic        has_received;
    logic [5:0]  gathered_bits;
    logic [15:0] timestamp;
    logic [31:0] word;  // at the top
  } port_reply_t;

  // What a port tells the rest of the core in every cycle.
  typedef struct packed {
    logic offers_event;
    logic holds_waiter;  // the instruction that is paused on it would pause again
    logic has_unsent;
    logic ready_out;
  } port_status_t;
endpackage
