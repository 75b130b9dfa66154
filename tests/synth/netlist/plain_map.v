// A LUT as one table look-up, which simulates faster than Yosys's tree of multiplexers.
module LUT4 #(parameter [15:0] INIT = 0) (input A, B, C, D, output Z);
  \$lut #(.WIDTH(4), .LUT(INIT)) _TECHMAP_REPLACE_ (.A({D, C, B, A}), .Y(Z));
endmodule

// write_verilog knows only the coarse form.
module \$_TBUF_ (input A, E, output Y);
  \$tribuf #(.WIDTH(1)) _TECHMAP_REPLACE_ (.A(A), .EN(E), .Y(Y));
endmodule
