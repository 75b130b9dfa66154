// What ports and clock blocks share with the logic around them.
package weft_io_pkg;
  import weft_arch_pkg::*;
  import weft_command_pkg::*;

  localparam int unsigned MaxPinDelay = 5;

  // Cycles from a clock block's edge to the pins that move with it.
  localparam int unsigned OutputLatency = 5;

  // From a clock block to its ports.
  typedef struct packed {
    logic rose;
    logic fell;
    logic ready_in;
    logic shown;     // its level, a cycle before a clock port drives it
    logic starts;    // STARTR is in A
  } clock_t;

  localparam int unsigned ClockNumbers = 8;
  typedef clock_t [ClockNumbers-1:0] clocks_t;

  typedef enum logic [1:0] {
    DriveBoth  = SetcDriveDrive[4:3],
    DriveOnes  = SetcDrivePullDown[4:3],
    DriveZeros = SetcDrivePullUp[4:3]
  } drive_e;

  typedef enum logic [1:0] {
    DirectionAuto = SetcDirAuto[4:3],
    DirectionIn   = SetcDirIn[4:3],
    DirectionOut  = SetcDirOut[4:3]
  } direction_e;

  typedef enum logic [1:0] {
    NoReady    = SetcRdyNoready[4:3],
    Strobed    = SetcRdyStrobed[4:3],
    Handshaken = SetcRdyHandshake[4:3]
  } handshake_e;

  typedef enum logic [1:0] {
    RoleData  = SetcPortDataport[4:3],
    RoleClock = SetcPortClockport[4:3],
    RoleReady = SetcPortReadyport[4:3]
  } role_e;

  // The settings of a port that decide whether an instruction is legal.
  typedef struct packed {
    logic       buffered;
    handshake_e handshake;
    direction_e direction;
    role_e      role;
    logic [5:0] transfer_width;  // a power of two, so one bit is set
  } port_mode_t;

  // The others.
  typedef struct packed {
    logic       inverts;
    logic       slave;
    logic       late_sample;
    drive_e     drive;
    logic [2:0] clock;
    logic [2:0] pin_delay;
    logic       has_ready_source;
    logic [4:0] ready_source;
    logic       leaves_reference;  // This and the next two follow from the rest.
    logic       uses_ready_in;
    logic       uses_ready_out;
  } port_options_t;

  typedef struct packed {
    port_mode_t    mode;
    port_options_t options;
  } port_settings_t;

  function automatic port_settings_t settings_after_reset(logic [5:0] width);
    return '{mode: '{1'b0, NoReady, DirectionAuto, RoleData, width}, options: '0};
  endfunction

  // What a port's clock asks of its buffers in this cycle.
  typedef struct packed {
    logic falls;
    logic samples;
    logic ready_in;
  } port_edges_t;

  // What an instruction waits for, if it must.
  typedef struct packed {
    logic word;
    logic room;
    logic drained;
    logic on_pins;
  } need_t;

  // A condition, as the samples that meet it. A 1-bit port takes any difference as `greater`.
  typedef struct packed {
    logic less;
    logic equal;
    logic greater;
    logic only_new;  // an equal sample counts only after one that was not
  } accepts_t;

  // What an instruction writes on the edge that brings it to A.
  typedef struct packed {
    logic        resets;
    logic        sets_time;
    logic        sets_data;
    logic        sets_condition;
    accepts_t    accepts;
    logic [31:0] data;
  } port_preset_t;

  // An instruction in A.
  typedef struct packed {
    setting_e    setting;
    need_t       need;
    logic        crowded;         // another thread waits here, so it traps if it would pause
    logic        reads;
    logic        peeks;
    logic        hopes_for_part;  // INPW, which sets the limit only if it pauses
    logic        writes;
    logic        ends_input;
    logic        sets_limit;
    logic        sets_width;
    logic        sets_time;
    logic        clears_time;
    logic        clears_buffer;
    logic        fixes_direction;
    logic        drops_word;
    logic        attaches;
    logic        sets_source;
    logic        gets_data;
    logic        gets_timestamp;
    logic [5:0]  bit_count;
    logic [5:0]  bits_but_one;    // a group less
    logic [4:0]  operand;         // SETCLK's clock block, or the slot of SETRDY's port
    logic [31:0] data;
  } port_command_t;

  // The limit that an instruction would set, and how the bits already gathered compare with it.
  typedef struct packed {
    logic [5:0] bit_count;
    logic       is_single;     // one group
    logic       whole;
    logic       nearly_whole;  // with one more group
  } port_limit_t;

  // All zeros unless the port has an instruction.
  typedef struct packed {
    logic        blocked;
    logic        is_output;
    logic        full;
    logic [5:0]  gathered;  // bits in the shift register of an input
    logic [31:0] group;     // the pins or the data, if it asks for them
  } port_reply_t;
endpackage
