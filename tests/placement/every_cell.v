// A little of each kind of cell, and of each way in which cells are tied together.
module every_cell (input clk, reset, write, input [2:0] choice, input data, output reg result);
  reg [35:0] shifted, product;
  reg [19:0] sum;
  reg [17:0] block[0:1023], from_block;
  reg [3:0] near[0:15], from_near, counted;
  reg chosen;

  // With these contents, any exchange of address bits shows in the LUTs' tables.
  integer word;
  initial for (word = 0; word < 16; word = word + 1) near[word] = word * word / 3;

  wire [3:0] pairs;
  wire [1:0] fours;
  wire eight;
  genvar i;
  for (i = 0; i < 4; i = i + 1) begin : g_pair
    LUT4 #(.INIT(16'hCACA)) u_lut (.A(sum[i]), .B(sum[i+16]), .C(choice[0]), .D(1'b0), .Z(pairs[i]));
  end
  PFUMX u_low (.BLUT(pairs[0]), .ALUT(pairs[1]), .C0(choice[1]), .Z(fours[0]));
  PFUMX u_high (.BLUT(pairs[2]), .ALUT(pairs[3]), .C0(choice[1]), .Z(fours[1]));
  L6MUX21 u_both (.D0(fours[0]), .D1(fours[1]), .SD(choice[2]), .Z(eight));

  always @(posedge clk) begin
    shifted <= {shifted, data};
    product <= shifted[17:0] * shifted[35:18];
    sum <= reset ? 0 : sum + product[35:16];
    if (write) block[shifted[9:0]] <= product[17:0];
    else from_block <= block[shifted[9:0]];
    if (write) near[shifted[3:0]] <= sum[7:4];
    from_near <= near[shifted[7:4]];
    if (choice[0]) counted <= 0;
    else if (choice[1]) counted <= counted ^ from_near;
    chosen <= eight;
    result <= ^{from_block, counted, chosen};
  end
endmodule
