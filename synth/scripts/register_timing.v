// The ECP5's register, as ABC should see it. Yosys's own has a path from reset to output, which
// closes false loops, and Yosys hides the logic of a loop from ABC.
module TRELLIS_FF (input CLK, LSR, CE, DI, M, output Q);
  parameter GSR = "ENABLED", CEMUX = "1", CLKMUX = "CLK", LSRMUX = "LSR", SRMODE = "LSR_OVER_CE";
  parameter REGSET = "RESET", LSRMODE = "LSR";
endmodule
