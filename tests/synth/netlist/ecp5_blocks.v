// The two ECP5 cells for which Yosys has no model, in the modes that its mapping uses: no output
// registers, resets or chip selects, and RAM that starts at zero.

`define BITS_14(p) p``13, p``12, p``11, p``10, p``9, p``8, p``7, p``6, p``5, p``4, \
                   p``3, p``2, p``1, p``0
`define BITS_18(p) p``17, p``16, p``15, p``14, `BITS_14(p)
`define BITS_36(p) p``35, p``34, p``33, p``32, p``31, p``30, p``29, p``28, p``27, p``26, p``25, \
                   p``24, p``23, p``22, p``21, p``20, p``19, p``18, `BITS_18(p)
`define SIXTEEN(p) p``0 = 0, p``1 = 0, p``2 = 0, p``3 = 0, p``4 = 0, p``5 = 0, p``6 = 0, p``7 = 0, \
                   p``8 = 0, p``9 = 0, p``A = 0, p``B = 0, p``C = 0, p``D = 0, p``E = 0, p``F = 0

module MULT18X18D (
  input  `BITS_18(A), `BITS_18(B), `BITS_18(C), SIGNEDA, SIGNEDB, SOURCEA, SOURCEB,
  output `BITS_36(P)
);
  wire [35:0] a = {{18{SIGNEDA && A17}}, `BITS_18(A)}, b = {{18{SIGNEDB && B17}}, `BITS_18(B)};

  assign {`BITS_36(P)} = a * b;
endmodule

// Both ports have one width and one clock. From 18 bits up, the low address bits enable 9-bit
// lanes. At 36, port A writes and port B reads, each with the data pins of both.
module DP16KD (
  input  CLKA, CEA, OCEA, WEA, RSTA, CSA2, CSA1, CSA0, `BITS_14(ADA), `BITS_18(DIA),
  input  CLKB, CEB, OCEB, WEB, RSTB, CSB2, CSB1, CSB0, `BITS_14(ADB), `BITS_18(DIB),
  output `BITS_18(DOA), `BITS_18(DOB)
);
  parameter DATA_WIDTH_A = 18;

  // These are ignored.
  parameter DATA_WIDTH_B = 0, REGMODE_A = 0, REGMODE_B = 0, WRITEMODE_A = 0, WRITEMODE_B = 0;
  parameter RESETMODE = 0, ASYNC_RESET_RELEASE = 0, CLKAMUX = 0, CLKBMUX = 0, GSR = 0;
  parameter CSDECODE_A = 0, CSDECODE_B = 0;
  parameter `SIXTEEN(INITVAL_0), `SIXTEEN(INITVAL_1), `SIXTEEN(INITVAL_2), `SIXTEEN(INITVAL_3);

  localparam WIDTH = DATA_WIDTH_A, LANES = WIDTH > 9 ? WIDTH / 9 : 1, LANE = WIDTH / LANES;
  localparam SHIFT = WIDTH > 4 ? $clog2(WIDTH) - 1 : $clog2(WIDTH);

  wire [13:0] address_a = {`BITS_14(ADA)}, address_b = {`BITS_14(ADB)};
  wire [35:0] data_a = {`BITS_18(DIB), `BITS_18(DIA)}, data_b = {18'b0, `BITS_18(DIB)};
  reg  [WIDTH-1:0] words[0:(16384>>SHIFT)-1];
  reg  [35:0] read_a, read_b;
  integer i;

  always @(posedge CLKA) begin
    if (CEA) read_a <= words[address_a>>SHIFT];
    if (CEB) read_b <= words[address_b>>SHIFT];
    for (i = 0; i < LANES; i = i + 1) begin
      if (CEA && WEA && (LANES == 1 || address_a[i]))
        words[address_a>>SHIFT][i*LANE+:LANE] <= data_a[i*LANE+:LANE];
      if (CEB && WEB && (LANES == 1 || address_b[i]))
        words[address_b>>SHIFT][i*LANE+:LANE] <= data_b[i*LANE+:LANE];
    end
  end

  assign {`BITS_18(DOB), `BITS_18(DOA)} = WIDTH == 36 ? read_b : {read_b[17:0], read_a[17:0]};
endmodule
