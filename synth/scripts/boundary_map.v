// The buffer by which read_slang drives a signal.
module \$buf #(parameter WIDTH = 1) (input [WIDTH-1:0] A, output [WIDTH-1:0] Y);
  genvar i;
  for (i = 0; i < WIDTH; i = i + 1) weft_boundary boundary (.A(A[i]), .Y(Y[i]));
endmodule
