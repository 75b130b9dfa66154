// The core's RAM: banks of even and odd halfwords, each with its thread-change flag.
//
// Contract: the fetch port reads two halfwords from any halfword; the data port reads or writes a
//           word. A read of what is being written in the same cycle is undefined.
// Latency:  1 cycle on both, straight from the block RAMs.
// Image:    if not empty, each array starts as the $readmemh file {Image, its name, ".hex"}.
module weft_ram
  import weft_core_pkg::*;
#(
  parameter int unsigned Bytes = 65536,
  parameter              Image = ""
) (
  input  logic              clk_i,
  input  word_index_t [1:0] fetch_words_i,  // of the even halfword and the odd one
  output halfword_t         fetched_even_o,
  output halfword_t         fetched_odd_o,
  input  data_access_t      access_i,
  output logic [31:0]       data_o
);
  localparam int unsigned Words = Bytes / 4;
  typedef logic [$clog2(Words)-1:0] index_t;

  // Separate arrays let synthesis use one narrow block for each bit, with no read multiplexer.
  (* no_rw_check *) logic [7:0] even_low[Words], even_high[Words], odd_low[Words], odd_high[Words];
  (* no_rw_check *) logic even_flag[Words], odd_flag[Words];

  if (Image != "") begin : g_image
    initial begin
      $readmemh({Image, "even_low.hex"}, even_low);
      $readmemh({Image, "even_high.hex"}, even_high);
      $readmemh({Image, "even_flag.hex"}, even_flag);
      $readmemh({Image, "odd_low.hex"}, odd_low);
      $readmemh({Image, "odd_high.hex"}, odd_high);
      $readmemh({Image, "odd_flag.hex"}, odd_flag);
    end
  end

  index_t even, odd, word;

  assign even = index_t'(fetch_words_i[0]);
  assign odd  = index_t'(fetch_words_i[1]);
  assign word = index_t'(access_i.word);

  always_ff @(posedge clk_i) begin
    fetched_even_o <= {even_flag[even], even_high[even], even_low[even]};
    fetched_odd_o  <= {odd_flag[odd], odd_high[odd], odd_low[odd]};

    data_o <= {odd_high[word], odd_low[word], even_high[word], even_low[word]};
    if (access_i.write_bytes[0]) even_low[word] <= access_i.data[7:0];
    if (access_i.write_bytes[1]) even_high[word] <= access_i.data[15:8];
    if (access_i.write_bytes[2]) odd_low[word] <= access_i.data[23:16];
    if (access_i.write_bytes[3]) odd_high[word] <= access_i.data[31:24];
    if (access_i.write_flags[0]) even_flag[word] <= access_i.flag;
    if (access_i.write_flags[1]) odd_flag[word] <= access_i.flag;
  end
endmodule
