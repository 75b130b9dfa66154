// Multiplexers from the ECP5's own, which join two LUT4s or two such pairs at no cost.
module \$_MUX4_ (input A, B, C, D, S, T, output Y);
  localparam [15:0] SELECT_BY_C = 16'hCACA;
  wire low, high;
  LUT4 #(.INIT(SELECT_BY_C)) low_lut (.A(A), .B(B), .C(S), .D(1'b0), .Z(low));
  LUT4 #(.INIT(SELECT_BY_C)) high_lut (.A(C), .B(D), .C(S), .D(1'b0), .Z(high));
  PFUMX pair (.BLUT(low), .ALUT(high), .C0(T), .Z(Y));
endmodule

module \$_MUX8_ (input A, B, C, D, E, F, G, H, S, T, U, output Y);
  wire low, high;
  \$_MUX4_ low_mux (.A(A), .B(B), .C(C), .D(D), .S(S), .T(T), .Y(low));
  \$_MUX4_ high_mux (.A(E), .B(F), .C(G), .D(H), .S(S), .T(T), .Y(high));
  L6MUX21 pair (.D0(low), .D1(high), .SD(U), .Z(Y));
endmodule
