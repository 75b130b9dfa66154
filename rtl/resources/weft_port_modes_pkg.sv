// A port's settings, and the SETC values that change them. A new mode needs a group in setting_t,
// a field and a case here, and then the logic in the port that obeys the field.
package weft_port_modes_pkg;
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

  function automatic logic has_condition(logic is_one_bit, logic [2:0] condition);
    return condition inside {CondNone, CondEqual, CondNotEqual} ||
        (is_one_bit ? condition == CondTransition : condition inside {CondGreater, CondLess});
  endfunction

  // What SETC does to the settings. `mode` is its value's place in the group.
  // verilator lint_off UNUSEDSIGNAL
  function automatic mode_change_t with_mode(port_settings_t s, port_kind_t kind,
                                             setting_t group,  // Some are for clock blocks.
                                             logic [2:0] mode);
    // verilator lint_on UNUSEDSIGNAL
    logic is_one_bit = !kind.group_last_bit[0];
    logic uses_buffers = s.word_last_bit != kind.group_last_bit || s.strobed || s.handshaken;
    logic is_legal = group.in_use || group.event_mode || group.clear_buffer || group.drive ||
        group.direction || group.master_or_slave || group.sample_delay ||
        (group.condition && has_condition(is_one_bit, mode)) ||
        (group.buffers && (mode[0] ? kind.serialises : !uses_buffers)) ||
        (group.ready && (mode[1:0] == '0 || s.buffered)) ||
        ((group.role || group.invert) && (mode[1:0] == '0 || is_one_bit)) ||
        (group.pin_delay && mode <= 3'(MaxPinDelay));

    // A port takes its test a cycle early, whether or not the instruction then traps.
    if (group.condition && has_condition(is_one_bit, mode)) s.test = test_of(mode);
    if (group.drive) {s.floats_ones, s.floats_zeros} = mode[1:0];
    if (group.direction) {s.fixed_output, s.fixed_input} = mode[1:0];
    if (group.master_or_slave) s.slave = mode[0];
    if (group.sample_delay) s.samples_late = mode[0];
    if (group.buffers) s.buffered = mode[0];
    if (group.ready) {s.handshaken, s.strobed} = mode[1:0];
    if (group.role) {s.drives_ready, s.drives_clock, s.moves_data} = {mode[1:0], mode[1:0] == '0};
    if (group.invert) s.inverts = mode[0];
    if (group.pin_delay) s.pin_delay = mode;
    return '{is_legal: is_legal, settings: s};
  endfunction
endpackage
