// ABC counts routing only ahead of its own LUTs, so other cells get a weft_delay.
module CCU2C #(
  parameter INIT0 = 0, INIT1 = 0, INJECT1_0 = "YES", INJECT1_1 = "YES"
) (input CIN, A0, B0, C0, D0, A1, B1, C1, D1, output S0, S1, COUT);
  wire [1:0] sums;
  CCU2C #(
    .INIT0(INIT0), .INIT1(INIT1), .INJECT1_0(INJECT1_0), .INJECT1_1(INJECT1_1)
  ) _TECHMAP_REPLACE_ (
    .CIN(CIN), .A0(A0), .B0(B0), .C0(C0), .D0(D0), .A1(A1), .B1(B1), .C1(C1), .D1(D1),
    .S0(sums[0]), .S1(sums[1]), .COUT(COUT)
  );
  weft_delay low (.A(sums[0]), .Y(S0)), high (.A(sums[1]), .Y(S1));
endmodule

module TRELLIS_DPR16X4 #(
  parameter INITVAL = 0, WCKMUX = "WCK", WREMUX = "WRE"
) (input [3:0] DI, WAD, RAD, input WRE, WCK, output [3:0] DO);
  wire [3:0] data, written;
  wire enable;
  TRELLIS_DPR16X4 #(.INITVAL(INITVAL), .WCKMUX(WCKMUX), .WREMUX(WREMUX)) _TECHMAP_REPLACE_ (
    .DI(written), .WAD(WAD), .RAD(RAD), .WRE(enable), .WCK(WCK), .DO(data)
  );
  genvar i;
  for (i = 0; i < 4; i = i + 1)
    weft_delay read_delay (.A(data[i]), .Y(DO[i])), write_delay (.A(DI[i]), .Y(written[i]));
  weft_delay enable_delay (.A(WRE), .Y(enable));
endmodule
