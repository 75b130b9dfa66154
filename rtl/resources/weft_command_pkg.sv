// A request as the units of weft_resources see it, decoded once for all of them.
package weft_command_pkg;
  import weft_arch_pkg::*;
  import weft_request_pkg::*;

  // Which unit a command is for. No bit is set if its identifier names nothing, or if there is no
  // command.
  typedef struct packed {
    logic port;
    logic timer;
    logic clock;
    logic sync;
    logic thread;
    logic lock;
    logic elsewhere;  // the channel ends or the event logic, or GETR of a type that has no pool
  } unit_t;

  // The resources that a thread can pause on, numbered without gaps: ports by event priority,
  // timers, then clock blocks.
  typedef logic [5:0] resource_slot_t;

  // A number of bits from 1 to 32, less one. For a power of two it is a mask of the bits below.
  typedef logic [4:0] last_bit_t;

  // The resource that an instruction acts on.
  typedef struct packed {
    logic [4:0]     number;
    resource_slot_t slot;
    last_bit_t      last_bit;  // from a port's width
  } target_t;

  // An instruction's data, read as the resource of SETCLK or SETRDY, and as a number of bits.
  typedef struct packed {
    logic           is_zero;
    logic           is_internal_source;  // the reference clock or the core clock
    logic           is_clock;
    logic           is_port;
    logic           is_one_bit;
    logic [3:0]     number;
    resource_slot_t slot;
    logic           is_bit_count;  // 1 to 32
    last_bit_t      last_bit;
  } operand_t;

  // Which group of SETC values the data is in. The values of one group differ in bits 5:3, or for
  // a clock block's delays in bits 11:3. No bit is set for another instruction.
  typedef struct packed {
    logic in_use;
    logic condition;
    logic event_mode;
    logic drive;
    logic direction;
    logic clear_buffer;
    logic master_or_slave;
    logic buffers;
    logic ready;
    logic sample_delay;
    logic role;
    logic invert;
    logic pin_delay;
    logic stop;
    logic start;
    logic fall_delay;
    logic rise_delay;
  } setting_t;

  typedef enum logic [2:0] {
    CondNone       = SetcCondNone[5:3],
    CondAfter      = SetcCondAfter[5:3],
    CondEqual      = SetcCondEq[5:3],
    CondNotEqual   = SetcCondNeq[5:3],
    CondGreater    = SetcCondGr[5:3],
    CondLess       = SetcCondLs[5:3],
    CondTransition = SetcCondTransition[5:3]
  } condition_e;

  typedef struct packed {
    logic         valid;
    unit_t        unit;
    resource_op_e op;
    setting_t     setting;
    thread_t      thread;
    threads_t     caller;  // the same thread, as a mask
    target_t      target;
    logic [31:0]  data;
  } command_t;

  // A unit's answer in A. It is all zeros for a command that is not the unit's.
  typedef struct packed {
    logic        illegal;
    logic        pauses;
    logic [31:0] result;
  } reply_t;

  // How many slots the ports and timers take. No vector can be empty, so it is at least one.
  function automatic int unsigned event_slots(int unsigned ports, int unsigned timers);
    return ports + timers > 0 ? ports + timers : 1;
  endfunction

  function automatic setting_t setting_of(logic [15:0] value);
    logic [15:0] delay = {value[15:12], 9'b0, value[2:0]};
    return '{
      in_use: value inside {SetcInuseOff, SetcInuseOn},
      condition: value inside {SetcCondNone, SetcCondAfter, SetcCondEq, SetcCondNeq, SetcCondGr,
                               SetcCondLs, SetcCondTransition},
      event_mode: value inside {SetcIeModeEvent, SetcIeModeInterrupt},
      drive: value inside {SetcDriveDrive, SetcDrivePullDown, SetcDrivePullUp},
      direction: value inside {SetcDirAuto, SetcDirIn, SetcDirOut},
      clear_buffer: value == SetcRunClrbuf,
      master_or_slave: value inside {SetcMsMaster, SetcMsSlave},
      buffers: value inside {SetcBufNobuffers, SetcBufBuffers},
      ready: value inside {SetcRdyNoready, SetcRdyStrobed, SetcRdyHandshake},
      sample_delay: value inside {SetcSdelayNosdelay, SetcSdelaySdelay},
      role: value inside {SetcPortDataport, SetcPortClockport, SetcPortReadyport},
      invert: value inside {SetcInvNoinvert, SetcInvInvert},
      pin_delay: {value[15:6], 3'b0, value[2:0]} == SetcPinDelay,
      stop: value == SetcRunStopr,
      start: value == SetcRunStartr,
      fall_delay: delay == SetcFallDelay,
      rise_delay: delay == SetcRiseDelay
    };
  endfunction

  function automatic logic [31:0] identifier(logic [7:0] resource_type, logic [3:0] number);
    return {20'b0, number, resource_type};
  endfunction

  // A mask of as many bits as a power of two says.
  function automatic logic [31:0] low_bits(last_bit_t last_bit);
    return {{16{last_bit[4]}}, {8{last_bit[3]}}, {4{last_bit[2]}}, {2{last_bit[1]}}, last_bit[0],
            1'b1};
  endfunction

  function automatic threads_t only(thread_t thread);
    return threads_t'(1) << thread;
  endfunction

  // The bits above the lowest that is set.
  function automatic logic [15:0] above_lowest(logic [15:0] bits);
    logic [15:0] above = bits << 1;
    for (int unsigned step = 1; step < 16; step *= 2) above |= above << step;
    return above;
  endfunction

  function automatic logic [15:0] only_lowest(logic [15:0] bits);
    return bits & ~above_lowest(bits);
  endfunction

  // Index of the lowest bit that is set, if any is. It is written as a tree to keep it shallow.
  function automatic logic [3:0] lowest(logic [15:0] bits);
    logic [3:0] index = '0;
    for (int i = 12; i >= 0; i -= 4) begin
      if (bits[i+:4] != '0)
        index = {2'(i / 4), bits[i] ? 2'd0 : bits[i+1] ? 2'd1 : bits[i+2] ? 2'd2 : 2'd3};
    end
    return index;
  endfunction
endpackage
