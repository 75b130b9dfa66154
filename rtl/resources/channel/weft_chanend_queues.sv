// The tokens in every input queue, and every end's destination, in four banks of block RAM.
//
// Token i of a queue is in bank i mod 4, so that a word goes in or out in one cycle wherever it
// starts. A destination is kept as a word in a row of its own. No instruction needs both an end's
// tokens and its destination, so the two share the way in and the way out.
//
// Latency: the window in A holds the writes of operations that were three or more cycles ahead.
module weft_chanend_queues
  import weft_arch_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_chanend_pkg::*;
#(
  parameter int unsigned Chanends = 32
) (
  input  logic        clk_i,

  // verilator lint_off UNUSEDSIGNAL
  input  chanend_t    x_number_i,  // Numbers have room for the most ends that a core can have.
  input  head_t       x_head_i,    // Only its place in the queue matters here.
  input  operation_t  a_i,         // Each unit reads only some fields of an operation.
  // verilator lint_on UNUSEDSIGNAL
  input  logic        x_reads_queue_i,  // and not the destination
  input  logic        m_reads_token_i,  // and not a word
  input  logic        a_writes_i,       // the tokens of a send, or the destination of a SETD

  output logic [15:0] m_core_id_o,  // of the destination that is being read
  output window_t     a_window_o
);
  localparam int unsigned IndexBits = Chanends > 2 ? $clog2(Chanends) : 1;

  typedef logic [IndexBits-1:0] index_t;
  typedef logic [$clog2(WordTokens)-1:0] bank_t;

  typedef struct packed {
    logic  row;
    bank_t bank;
  } slot_t;

  typedef struct packed {
    logic   is_dest;
    index_t number;
    logic   row;
  } address_t;

  // Four tokens that start at `first` reach the banks below its own in the other row.
  function automatic logic row_of(slot_t first, bank_t bank);
    return first.row ^ (bank < first.bank);
  endfunction

  // The bank of the last token, which is the least significant byte.
  function automatic bank_t last_bank(bank_t first, logic is_word);
    return is_word ? first + bank_t'(WordTokens - 1) : first;
  endfunction

  slot_t   x_first, a_first;
  bank_t   m_first_bank_q, m_last_bank, a_last_bank;
  logic    a_is_word, a_is_end;
  window_t m_banks, a_window_q;

  assign x_first     = x_reads_queue_i ? slot_t'(x_head_i.position) : '0;
  assign m_last_bank = last_bank(m_first_bank_q, !m_reads_token_i);
  assign a_first     = a_i.action.setd ? '0 : slot_t'(a_i.tail.position);
  assign a_is_word   = a_i.action.setd || a_i.action.is_word;
  assign a_is_end    = a_i.action.is_ctrl && a_i.data[7:0] == CtEnd;
  assign a_last_bank = last_bank(a_first.bank, a_is_word);

  for (genvar b = 0; b < WordTokens; b++) begin : g_bank
    // What is read as it is written is either past the tail that the reader sees, or a clash.
    (* ram_style = "block", no_rw_check *)
    logic [$bits(queued_t)-1:0] tokens_q[2**$bits(address_t)];
    queued_t  read_q;
    address_t read_address, write_address;
    bank_t    byte_number;

    assign read_address  = {!x_reads_queue_i, index_t'(x_number_i), row_of(x_first, bank_t'(b))};
    assign write_address = {a_i.action.setd, index_t'(a_i.receiver), row_of(a_first, bank_t'(b))};
    assign byte_number   = a_last_bank - bank_t'(b);
    assign m_banks[b]    = read_q;

    always_ff @(posedge clk_i) begin
      read_q <= tokens_q[read_address];
      if (a_writes_i && (a_is_word || a_first.bank == bank_t'(b))) begin
        tokens_q[write_address] <= {a_is_end, a_i.action.is_ctrl, a_i.data[8*byte_number+:8]};
      end
    end
  end

  always_ff @(posedge clk_i) begin
    m_first_bank_q <= x_first.bank;
    for (int unsigned i = 0; i < WordTokens; i++) begin
      a_window_q[i] <= m_banks[bank_t'(m_last_bank-bank_t'(i))];
    end
  end

  assign m_core_id_o = {m_banks[0].token.value, m_banks[1].token.value};
  assign a_window_o  = a_window_q;
endmodule
