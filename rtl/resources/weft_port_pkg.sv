// What ports and clock blocks share with the logic around them, in docs/port-contract.md's terms.
package weft_port_pkg;
  import weft_command_pkg::*;
  import weft_port_modes_pkg::*;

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

  // A divider or a delay. The tests that every block needs of it are made once, as it is set.
  typedef struct packed {
    logic [8:0] steps;
    logic       is_above_0;
    logic       is_above_1;
  } clock_length_t;

  // The instruction in A, for a clock block.
  typedef struct packed {
    clock_action_t does;
    logic          names_port;  // its operand is this 1-bit port:
    logic [3:0]    port;
    logic          names_core;  // its operand is the core clock
    logic          is_on;       // after INUSE
    clock_length_t divide;
    clock_length_t delay;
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

  // What a paused instruction waits for.
  typedef struct packed {
    logic word;     // an input
    logic room;     // an output, SETPT or SETPSC
    logic drained;  // SYNCR
    logic on_pins;  // SETCLK, on block 0
  } port_need_t;

  // What an instruction writes in step 6. It has none of these if it pauses for room.
  typedef struct packed {
    logic acts;              // It is legal, and the port takes the settings that come with it.
    logic may_peek;          // The port is an unbuffered input, by its direction.
    logic writes;            // a word to send
    logic ends_input;        // ENDIN
    logic limits_input;      // The next word in has the length that the instruction gives,
    logic limits_if_paused;  // or has it only if the instruction pauses,
    logic unlimits_input;    // or is a whole one.
    logic limits_output;
    logic unlimits_output;
    logic sets_time;
    logic clears_time;
    logic sets_clock;
    logic sets_condition;
    logic clears_buffer;
    logic fixes_direction;
    logic empties;           // It drops the words that go out, and the place in a word.
    logic drops_gathered;
    logic drops_received;
  } port_effects_t;

  typedef struct packed {
    logic          may_need_room;  // It would, on a data port where it is legal.
    port_need_t    need;
    port_effects_t effects;
  } port_command_t;

  typedef struct packed {
    port_test_t  test;
    logic [31:0] data;
  } port_condition_t;

  // The values that come with the instruction in A, which all ports are shown.
  typedef struct packed {
    logic        gets_level;      // It is PEEK, or the port's direction is "out".
    logic        is_conditional;  // The condition that it sets is not COND_NONE.
    last_bit_t   last_bit;        // from the bit count of SETPSC, INPW or OUTPW
    logic [31:0] data;
  } port_operands_t;

  // A port's answer to the instruction in A. The first three are 0 if that names another port.
  typedef struct packed {
    logic        pauses;
    logic        keeps_clock;  // It is a SETCLK that pauses.
    logic [15:0] timestamp;    // as it was a cycle ago
    logic        is_output;
    logic        has_received;
    logic [5:0]  gathered_bits;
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
