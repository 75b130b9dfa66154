module weft_delay (input A, output Y);
  assign Y = A;
endmodule
