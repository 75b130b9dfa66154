// The framing of the serial bridge; docs/fpga.md describes the protocol. The build turns these
// constants into macros too, so every value is a plain literal.
package weft_serial_pkg;
  // verilator lint_off UNUSEDPARAM
  // Each half of the bridge uses only some.

  // After SerialEscape comes a control token, SerialEscape again for that data token, or a marker.
  // Markers have the values of hardware tokens, which never cross the bridge.
  localparam logic [7:0] SerialEscape = 8'hE5;
  localparam logic [7:0] SerialStart  = 8'hE0;
  localparam logic [7:0] SerialEnd    = 8'hF0;  // plus flags

  // Bit positions of the flags. Bit 3 is 0 in this version of the protocol.
  localparam int unsigned SerialFlagSequence = 0;
  localparam int unsigned SerialFlagReset    = 1;
  localparam int unsigned SerialFlagTaken    = 2;

  localparam int unsigned SerialMaxTokens = 256;
  localparam int unsigned SerialBaud      = 1000000;

  // CRC-16/MCRF4XX, in the order in which a UART sends bits.
  localparam logic [15:0] SerialCrcPolynomial = 16'h8408;
  localparam logic [15:0] SerialCrcInitial    = 16'hFFFF;
  // verilator lint_on UNUSEDPARAM

  // A place in a frame's buffer. The first is 0, and the rest follow in the order of a shift
  // register with feedback, which takes one LUT where a counter takes ten. It has 511 states.
  typedef logic [8:0] place_t;

  function automatic place_t place_after(place_t place);
    return {place[7:0], place[8] == place[4]};
  endfunction

  function automatic place_t place_of_token(int unsigned number);
    place_of_token = '0;
    for (int unsigned n = 0; n < number; n++) place_of_token = place_after(place_of_token);
  endfunction

  function automatic logic [15:0] crc_step(logic [15:0] crc, logic value);
    return (crc >> 1) ^ (crc[0] != value ? SerialCrcPolynomial : '0);
  endfunction
endpackage
