// Cells that exist only while ABC maps, to tell it what things cost in picoseconds.

// Routing.
(* abc9_box, blackbox *)
module weft_delay (input A, output Y);
  specify (A => Y) = 1000; endspecify
endmodule

// The end of a path. Its output is never sooner than the time that a path may take, so ABC can save
// area on a path that is quicker, and cannot on one that is slower. The time suits 100 MHz at speed
// grade 6: six LUTs, or a block RAM and two.
(* abc9_box, blackbox *)
module weft_deadline (input A, START, output Y);
  specify (A => Y) = 1; (START => Y) = 8200; endspecify
endmodule

// A wire that ABC cannot see through, so that a LUT ends there.
(* abc9_box, blackbox *)
module weft_boundary (input A, output Y);
  specify (A => Y) = 1; endspecify
endmodule

(* abc9_box, blackbox *)
module weft_mux4 (input A, B, C, D, S, T, output Y);
  specify
    (A => Y) = 1400; (B => Y) = 1400; (C => Y) = 1400; (D => Y) = 1400;
    (S => Y) = 1400; (T => Y) = 1260;
  endspecify
endmodule

(* abc9_box, blackbox *)
module weft_mux8 (input A, B, C, D, E, F, G, H, S, T, U, output Y);
  specify
    (A => Y) = 1640; (B => Y) = 1640; (C => Y) = 1640; (D => Y) = 1640;
    (E => Y) = 1640; (F => Y) = 1640; (G => Y) = 1640; (H => Y) = 1640;
    (S => Y) = 1640; (T => Y) = 1500; (U => Y) = 1260;
  endspecify
endmodule
