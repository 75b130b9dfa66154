// A port's settings, and the SETC values that change them. A new mode needs a field and a case
// here, and then the logic in the port that obeys the field.
package weft_port_modes_pkg;
  import weft_arch_pkg::*;
  import weft_command_pkg::*;

  localparam int unsigned MaxPinDelay = 5;

  // A condition, as the samples that meet it. A 1-bit port takes any difference as `greater`.
  typedef struct packed {
    logic less;
    logic equal;
    logic greater;
    logic only_new;  // an equal sample counts only after one that was not
  } port_test_t;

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
    port_test_t test;            // of the last condition that was set
  } port_settings_t;

  // What a port is built as.
  typedef struct packed {
    last_bit_t group_last_bit;  // from its width
    logic      serialises;
  } port_kind_t;

  typedef struct packed {
    logic           is_legal;  // If it is not, the port keeps the settings that it has.
    port_settings_t settings;
  } mode_change_t;

  function automatic port_test_t test_of(logic [2:0] condition);
    return '{
      less: condition inside {CondNotEqual, CondLess},
      equal: condition inside {CondEqual, CondTransition},
      greater: condition inside {CondNotEqual, CondGreater},
      only_new: condition == CondTransition
    };
  endfunction

  // What SETC with this value does to the settings. The modes of one group differ in bits 5:3.
  function automatic mode_change_t with_mode(port_settings_t s, port_kind_t kind,
                                             logic [15:0] value);
    logic is_one_bit = kind.group_last_bit == '0;
    logic uses_buffers = s.word_last_bit != kind.group_last_bit || s.strobed || s.handshaken;
    logic is_legal = 1'b1;

    case (value)
      SetcInuseOff, SetcInuseOn, SetcIeModeEvent, SetcIeModeInterrupt, SetcRunClrbuf: ;
      SetcCondNone, SetcCondEq, SetcCondNeq, SetcCondGr, SetcCondLs, SetcCondTransition: begin
        if (value[5]) is_legal = is_one_bit == (value[5:3] == CondTransition);
        // A port takes its test a cycle early, whether or not the instruction then traps.
        if (is_legal) s.test = test_of(value[5:3]);
      end
      SetcDriveDrive, SetcDrivePullDown, SetcDrivePullUp:
        {s.floats_ones, s.floats_zeros} = value[4:3];
      SetcDirAuto, SetcDirIn, SetcDirOut: {s.fixed_output, s.fixed_input} = value[4:3];
      SetcMsMaster, SetcMsSlave: s.slave = value[3];
      SetcSdelayNosdelay, SetcSdelaySdelay: s.samples_late = value[3];
      SetcBufNobuffers, SetcBufBuffers: begin
        is_legal   = value[3] ? kind.serialises : !uses_buffers;
        s.buffered = value[3];
      end
      SetcRdyNoready, SetcRdyStrobed, SetcRdyHandshake: begin
        is_legal = value[4:3] == '0 || s.buffered;
        {s.handshaken, s.strobed} = value[4:3];
      end
      SetcPortDataport, SetcPortClockport, SetcPortReadyport: begin
        is_legal     = value[4:3] == '0 || is_one_bit;
        s.moves_data = value[4:3] == '0;
        {s.drives_ready, s.drives_clock} = value[4:3];
      end
      SetcInvNoinvert, SetcInvInvert: begin
        is_legal  = !value[3] || is_one_bit;
        s.inverts = value[3];
      end
      default: begin
        is_legal = 1'b0;
        if ({value[15:6], 3'b0, value[2:0]} == SetcPinDelay) begin
          is_legal    = value[5:3] <= 3'(MaxPinDelay);
          s.pin_delay = value[5:3];
        end
      end
    endcase
    return '{is_legal: is_legal, settings: s};
  endfunction
endpackage
