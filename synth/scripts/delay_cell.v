// A wire that ABC takes to be as slow as a LUT and its routing.
(* abc9_box, blackbox *)
module weft_delay (input A, output Y);
  specify
    (A => Y) = 900;
  endspecify
endmodule
