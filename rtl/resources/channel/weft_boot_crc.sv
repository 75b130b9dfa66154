// The CRC of a boot image, a byte a cycle. It starts at all ones, and is all ones again once a good
// image and its CRC word have gone in.
module weft_boot_crc
  import weft_arch_pkg::*;
(
  input  logic       clk_i,
  input  logic       restart_i,
  input  logic       feed_i,
  input  logic [7:0] byte_i,
  output logic       good_o  // a cycle after the last byte has gone in
);
  logic [31:0] crc_q;

  always_ff @(posedge clk_i) begin
    good_o <= crc_q == '1;
    if (restart_i) begin
      crc_q <= '1;
    end else if (feed_i) begin
      automatic logic [31:0] crc = crc_q;
      for (int unsigned i = 0; i < 8; i++) begin
        crc = {byte_i[i], crc[31:1]} ^ (crc[0] ? BootCrcPolynomial : '0);
      end
      crc_q <= crc;
    end
  end
endmodule
