// ABC counts routing only ahead of its own LUTs, so other cells get a weft_delay. What a clock edge
// takes in gets a weft_deadline.

// The logic that feeds a register sits beside it, but enables and resets come by wire.
module TRELLIS_FF #(
  parameter GSR = "ENABLED", CEMUX = "1", CLKMUX = "CLK", LSRMUX = "LSR", SRMODE = "LSR_OVER_CE",
  parameter REGSET = "RESET", _TECHMAP_CONSTMSK_LSR_ = 0
) (input CLK, LSR, CE, DI, output Q);
  wire data, far_enable, enable, far_reset, reset;
  weft_deadline data_deadline (.A(DI), .START(CLK), .Y(data));

  if (_TECHMAP_CONSTMSK_LSR_) assign reset = LSR;
  else begin
    weft_delay reset_delay (.A(LSR), .Y(far_reset));
    weft_deadline reset_deadline (.A(far_reset), .START(CLK), .Y(reset));
  end

  if (CEMUX == "1")
    TRELLIS_FF #(
      .GSR(GSR), .CEMUX(CEMUX), .CLKMUX(CLKMUX), .LSRMUX(LSRMUX), .SRMODE(SRMODE), .REGSET(REGSET)
    ) _TECHMAP_REPLACE_ (.CLK(CLK), .LSR(reset), .DI(data), .Q(Q));
  else begin
    weft_delay enable_delay (.A(CE), .Y(far_enable));
    weft_deadline enable_deadline (.A(far_enable), .START(CLK), .Y(enable));
    TRELLIS_FF #(
      .GSR(GSR), .CEMUX(CEMUX), .CLKMUX(CLKMUX), .LSRMUX(LSRMUX), .SRMODE(SRMODE), .REGSET(REGSET)
    ) _TECHMAP_REPLACE_ (.CLK(CLK), .LSR(reset), .CE(enable), .DI(data), .Q(Q));
  end
endmodule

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
  wire [8:0] inputs = {WRE, WAD, DI}, far, written;
  wire [3:0] data;
  TRELLIS_DPR16X4 #(.INITVAL(INITVAL), .WCKMUX(WCKMUX), .WREMUX(WREMUX)) _TECHMAP_REPLACE_ (
    .DI(written[3:0]), .WAD(written[7:4]), .WRE(written[8]), .RAD(RAD), .WCK(WCK), .DO(data)
  );
  genvar i;
  for (i = 0; i < 4; i = i + 1) weft_delay read_delay (.A(data[i]), .Y(DO[i]));
  for (i = 0; i < 9; i = i + 1) begin
    weft_delay write_delay (.A(inputs[i]), .Y(far[i]));
    weft_deadline deadline (.A(far[i]), .START(WCK), .Y(written[i]));
  end
endmodule
