// A request as the units of weft_resources see it, decoded once for all of them.
package weft_command_pkg;
  import weft_arch_pkg::*;
  import weft_request_pkg::*;

  typedef enum logic [2:0] {
    KindMissing,    // the identifier names no resource
    KindPort,
    KindTimer,
    KindClock,
    KindSync,
    KindThread,
    KindLock,
    KindElsewhere   // for the channel ends or the event logic, or GETR of a type that has no pool
  } kind_e;

  // The resources that exist, numbered without gaps: ports by event priority, timers, then clock
  // blocks. The event logic has no use for clock blocks, and puts channel ends after the timers.
  typedef logic [6:0] slot_t;

  typedef struct packed {
    kind_e      kind;
    logic [3:0] number;
    slot_t      slot;
    logic [5:0] width;  // of a port
  } target_t;

  // What a SETC sets. Its value is in bits 11:3 of the data.
  typedef enum logic [4:0] {
    SetNothing,  // another instruction, or a value that is not listed
    SetInuse,
    SetCondition,
    SetEventMode,
    SetDrive,
    SetDirection,
    SetStop,
    SetStart,
    SetClearBuffer,
    SetSlave,
    SetBuffered,
    SetHandshake,
    SetSampleEdge,
    SetRole,
    SetInvert,
    SetPinDelay,
    SetFallDelay,
    SetRiseDelay
  } setting_e;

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
    resource_op_e op;
    setting_e     setting;
    thread_t      thread;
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

  function automatic logic is_clocked(kind_e kind);
    return kind inside {KindPort, KindClock};
  endfunction

  // Written as one OR, since a priority chain would be deep.
  function automatic setting_e setting_of(logic [31:0] word);
    logic [15:0] value = word[15:0];
    logic [15:0] delay = {word[15:12], 9'b0, word[2:0]};
    logic [4:0] setting =
        {5{value inside {SetcInuseOff, SetcInuseOn}}} & SetInuse |
        {5{value inside {SetcCondNone, SetcCondAfter, SetcCondEq, SetcCondNeq, SetcCondGr,
                         SetcCondLs, SetcCondTransition}}} & SetCondition |
        {5{value inside {SetcIeModeEvent, SetcIeModeInterrupt}}} & SetEventMode |
        {5{value inside {SetcDriveDrive, SetcDrivePullDown, SetcDrivePullUp}}} & SetDrive |
        {5{value inside {SetcDirAuto, SetcDirIn, SetcDirOut}}} & SetDirection |
        {5{value == SetcRunStopr}} & SetStop |
        {5{value == SetcRunStartr}} & SetStart |
        {5{value == SetcRunClrbuf}} & SetClearBuffer |
        {5{value inside {SetcMsMaster, SetcMsSlave}}} & SetSlave |
        {5{value inside {SetcBufNobuffers, SetcBufBuffers}}} & SetBuffered |
        {5{value inside {SetcRdyNoready, SetcRdyStrobed, SetcRdyHandshake}}} & SetHandshake |
        {5{value inside {SetcSdelayNosdelay, SetcSdelaySdelay}}} & SetSampleEdge |
        {5{value inside {SetcPortDataport, SetcPortClockport, SetcPortReadyport}}} & SetRole |
        {5{value inside {SetcInvNoinvert, SetcInvInvert}}} & SetInvert |
        {5{delay == SetcPinDelay && value[11:6] == '0}} & SetPinDelay |
        {5{delay == SetcFallDelay}} & SetFallDelay |
        {5{delay == SetcRiseDelay}} & SetRiseDelay;
    return word[31:16] == '0 ? setting_e'(setting) : SetNothing;
  endfunction

  function automatic logic is_event_setup(resource_op_e op, setting_e setting);
    return op inside {OpSetv, OpSetev, OpEet, OpEef} || setting == SetEventMode;
  endfunction

  function automatic logic [31:0] identifier(logic [7:0] resource_type, logic [3:0] number);
    return {20'b0, number, resource_type};
  endfunction

  function automatic threads_t only(thread_t thread);
    return threads_t'(1) << thread;
  endfunction

  function automatic logic [7:0] above_lowest(logic [7:0] bits);
    above_lowest = '0;
    for (int unsigned i = 1; i < 8; i++) above_lowest |= bits << i;
  endfunction

  function automatic logic [7:0] only_lowest(logic [7:0] bits);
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
