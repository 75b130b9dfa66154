// Replaces the cells of stand_ins.v.

(* techmap_celltype = "weft_delay weft_deadline weft_boundary" *)
module weft_wire (input A, START, output Y);
  assign Y = A;
endmodule

// The ECP5's own multiplexers join two LUT4s, or two such pairs, at no cost.
(* techmap_celltype = "weft_mux4" *)
module weft_real_mux4 (input A, B, C, D, S, T, output Y);
  localparam [15:0] SELECT_BY_C = 16'hCACA;
  wire low, high;
  LUT4 #(.INIT(SELECT_BY_C)) low_lut (.A(A), .B(B), .C(S), .D(1'b0), .Z(low));
  LUT4 #(.INIT(SELECT_BY_C)) high_lut (.A(C), .B(D), .C(S), .D(1'b0), .Z(high));
  PFUMX pair (.BLUT(low), .ALUT(high), .C0(T), .Z(Y));
endmodule

(* techmap_celltype = "weft_mux8" *)
module weft_real_mux8 (input A, B, C, D, E, F, G, H, S, T, U, output Y);
  wire low, high;
  weft_mux4 low_mux (.A(A), .B(B), .C(C), .D(D), .S(S), .T(T), .Y(low));
  weft_mux4 high_mux (.A(E), .B(F), .C(G), .D(H), .S(S), .T(T), .Y(high));
  L6MUX21 pair (.D0(low), .D1(high), .SD(U), .Z(Y));
endmodule
