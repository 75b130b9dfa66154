// The RAM's data port. A load reads at the end of X, and is aligned in A.
//
// A store waits here until M has checked it and no load wants the port; a load takes from it the
// bytes that they share. One place is enough, because the next store leaves the port free in its X.
// The memory server gets the cycles that are left, so it delays no thread.
module weft_load_store
  import weft_request_pkg::*;
  import weft_core_pkg::*;
#(
  parameter int unsigned RamBytes = 65536
) (
  input  logic          clk_i,
  input  logic          rst_ni,
  input  logic          r_loads_i,

  input  in_execute_t   x_i,
  input  byte_index_t   base_i,
  input  byte_index_t   offset_i,
  input  byte_index_t   address_i,  // of a store: the ALU's sum of those
  input  logic [31:0]   data_i,

  input  logic          commit_i,   // M: the store or flag stands
  output logic          is_aligned_o,
  output logic [3:0]    lanes_o,
  output logic [31:0]   lane_data_o,
  input  logic          from_bus_i,
  input  logic [31:0]   bus_data_i,

  output logic [31:0]   word_o,     // A
  output logic [31:0]   loaded_o,

  output data_access_t  access_o,
  input  logic [31:0]   ram_data_i,
  input  ram_request_t  server_i,
  output ram_response_t server_o
);
  // Which part of a word an instruction loads or stores.
  typedef struct packed {
    size_e      size;
    logic [1:0] lane;  // of the first byte
  } part_t;

  function automatic logic [1:0] halfwords_of(logic [3:0] bytes);
    return {bytes[3:2] != '0, bytes[1:0] != '0};
  endfunction

  function automatic word_index_t word_of(byte_index_t address);
    return word_index_t'((address & byte_index_t'(RamBytes - 1)) >> 2);
  endfunction

  // ---- X ----

  part_t       part;
  logic [3:0]  lanes;
  logic [31:0] lane_data;
  logic        is_aligned, stores, may_set_flag;

  // Any SETPS is held as a write of the flag at its address. M commits it only if it names PsFlag.
  assign part         = '{size: x_i.control.size, lane: address_i[1:0]};
  assign stores       = x_i.valid && x_i.control.store;
  assign may_set_flag = x_i.valid && x_i.control.system == SysSetPs;

  always_comb begin
    unique case (part.size)
      SizeByte: begin
        is_aligned = 1'b1;
        lanes      = 4'b0001 << part.lane;
        lane_data  = {4{data_i[7:0]}};
      end
      SizeHalf: begin
        is_aligned = !part.lane[0];
        lanes      = part.lane[1] ? 4'b1100 : 4'b0011;
        lane_data  = {2{data_i[15:0]}};
      end
      default: begin
        is_aligned = part.lane == '0;
        lanes      = 4'b1111;
        lane_data  = data_i;
      end
    endcase
  end

  data_access_t store_q;
  logic [1:0]   stored_halfwords;
  logic         loads_q, store_in_m_q, store_waits_q, holds_store_q, store_stands;

  assign stored_halfwords = halfwords_of(lanes);
  assign store_stands     = store_waits_q || (store_in_m_q && commit_i);
  assign lane_data_o      = store_q.data;

  always_ff @(posedge clk_i) begin
    if (stores || may_set_flag) begin
      store_q <= '{
        word: word_of(address_i),
        write_bytes: stores ? lanes : '0,
        data: lane_data,
        write_flags: stores ? stored_halfwords : 2'b01 << part.lane[1],
        flag: may_set_flag && part.lane[0]
      };
    end
    store_in_m_q  <= rst_ni && (stores || may_set_flag);
    store_waits_q <= rst_ni && store_stands && loads_q;
    holds_store_q <= rst_ni && (stores || may_set_flag || (store_stands && loads_q));
    loads_q       <= r_loads_i;
  end

  // ---- The port ----

  // The address has an adder of its own, with every choice ahead of it: the RAMs are far away.
  byte_index_t base, offset;
  logic        serves;

  assign base   = loads_q ? base_i : {holds_store_q ? store_q.word : server_i.word, 2'b00};
  assign offset = loads_q ? offset_i : '0;
  assign serves = rst_ni && server_i.valid && server_o.ready;

  always_comb begin
    access_o      = holds_store_q ? store_q : '{data: server_i.data, default: '0};
    access_o.word = word_of(base + offset);
    if (serves) begin
      access_o.write_bytes = server_i.write_bytes;
      access_o.write_flags = halfwords_of(server_i.write_bytes);
    end else if (loads_q || !store_stands || !rst_ni) begin
      access_o.write_bytes = '0;
      access_o.write_flags = '0;
    end
  end

  // ---- M and A ----

  part_t       m_part_q, a_part_q;
  word_index_t m_word_q;
  logic [31:0] word_q;
  logic [15:0] half;
  logic [3:0]  m_lanes_q;
  logic        m_is_aligned_q, m_server_reads_q, a_server_reads_q;

  always_ff @(posedge clk_i) begin
    m_part_q         <= part;
    m_word_q         <= access_o.word;
    m_lanes_q        <= lanes;
    m_is_aligned_q   <= is_aligned;
    m_server_reads_q <= serves && server_i.write_bytes == '0;

    a_part_q         <= m_part_q;
    a_server_reads_q <= rst_ni && m_server_reads_q;
    word_q           <= ram_data_i;
    if (store_waits_q && store_q.word == m_word_q)
      for (int i = 0; i < 4; i++)
        if (store_q.write_bytes[i]) word_q[8*i+:8] <= store_q.data[8*i+:8];
    if (from_bus_i) word_q <= bus_data_i;
  end

  assign is_aligned_o = m_is_aligned_q;
  assign lanes_o      = m_lanes_q;
  assign word_o       = word_q;
  assign half         = a_part_q.lane[1] ? word_q[31:16] : word_q[15:0];

  always_comb begin
    unique case (a_part_q.size)
      SizeByte: loaded_o = {24'b0, a_part_q.lane[0] ? half[15:8] : half[7:0]};
      SizeHalf: loaded_o = 32'($signed(half));
      default:  loaded_o = word_q;
    endcase
  end

  assign server_o.ready      = !(loads_q || stores || may_set_flag || holds_store_q);
  assign server_o.read_valid = a_server_reads_q;
  assign server_o.data       = word_q;

  NoStoreIsOverwritten: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (stores || may_set_flag) -> !loads_q);
endmodule
