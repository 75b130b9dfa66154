// The ECP5's register, as ABC should see it. Yosys's own has a path from reset to output, which
// closes false loops, and Yosys hides the logic of a loop from ABC.
//
// The logic that feeds a register sits beside it, but enables and resets come by wire.
module TRELLIS_FF (input CLK, LSR, CE, DI, M, output Q);
  parameter GSR = "ENABLED", CEMUX = "1", CLKMUX = "CLK", LSRMUX = "LSR", SRMODE = "LSR_OVER_CE";
  parameter REGSET = "RESET", LSRMODE = "LSR";
  specify
    $setup(CE, posedge CLK, 700);
    $setup(LSR, posedge CLK, 700);
  endspecify
endmodule
