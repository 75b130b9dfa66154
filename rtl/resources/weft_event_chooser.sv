// Chooses what an OpTake fires, and keeps every source's vector and environment.
//
// It lists the candidates in X, and chooses the first in M. In A it makes sure that no instruction
// has changed that source since it was listed.
module weft_event_chooser
  import weft_arch_pkg::*;
  import weft_request_pkg::*;
  import weft_resource_pkg::*;
  import weft_command_pkg::*;
  import weft_event_pkg::*;
#(
  parameter ports_t      Present      = '1,
  parameter int unsigned Timers       = 10,
  parameter int unsigned FirstChanend = 48,
  parameter int unsigned Sources      = 80
) (
  input logic clk_i,

  input logic               x_takes_i,
  input logic               x_is_interrupt_i,
  input logic [Sources-1:0] x_candidates_i,

  input  logic m_takes_i,
  output logic m_is_interrupt_o,
  input  logic m_listens_i,  // The thread has the enable for that, EEBLE or IEBLE.

  input  logic          a_takes_i,
  output logic          a_found_o,  // a candidate, which has not changed
  output event_source_t a_source_o,
  output handler_t      a_handler_o,
  output logic [31:0]   a_id_o,
  output logic [31:0]   a_ed_o,

  // verilator lint_off UNUSEDSIGNAL
  input event_update_t w_update_i,  // Its enable, mode and owner are kept elsewhere.
  input logic          w_changes_i,
  input event_source_t w_source_i,  // It has room for the most sources that a core can have.
  // The same, but known sooner: it may be for an instruction that traps, and need not be for GETR.
  input logic          w_uses_i,
  input event_source_t w_used_i,
  // verilator lint_on UNUSEDSIGNAL

  input logic [15:0] vector_base_i,
  input logic [15:0] core_id_i
);
  localparam int unsigned Ports = $countones(Present);
  localparam int unsigned Bank = 16;  // the depth of a LUT RAM
  localparam int unsigned Banks = (Sources + Bank - 1) / Bank;
  localparam int unsigned AddressBits = $clog2(Banks * Bank);
  typedef logic [AddressBits-1:0] address_t;

  // Four candidates: whether there is one, and the number of the first.
  typedef struct packed {
    logic       any;
    logic [1:0] first;
  } four_t;

  typedef struct packed {
    logic        valid;
    logic [15:0] value;
  } environment_t;

  typedef struct packed {
    logic     valid;
    address_t source;
  } change_t;

  typedef logic [2**AddressBits-1:0][31:0] ids_t;

  // A channel end's lacks its core ID.
  function automatic ids_t all_ids();
    ids_t ids = '0;
    for (int unsigned index = 0; index < MaxPorts; index++) begin
      if (Present[index])
        ids[port_slot(Present, index)] = {16'(port_width(index)), 8'(port_number(index)), TypePort};
    end
    for (int i = 0; i < int'(Timers); i++) ids[Ports+i] = identifier(TypeTimer, 4'(i));
    for (int unsigned s = FirstChanend; s < 2 ** AddressBits; s++)
      ids[s] = {19'b0, 5'(s - FirstChanend), TypeChanend};
    return ids;
  endfunction

  localparam ids_t Ids = all_ids();

  four_t [Banks-1:0][3:0] fours_q;
  logic m_is_interrupt_q, found_q;
  address_t source_q;
  handler_t handler_q;
  change_t change;
  change_t [1:0] earlier_q;

  logic [Banks-1:0][15:1] first_vectors;  // of each bank's first candidate
  // A source that is read as it is written has changed, and so is not taken.
  (* ram_style = "block", no_rw_check *)
  logic [$bits(environment_t)-1:0] environments[2**AddressBits];
  environment_t environment_q;

  function automatic logic any_in(four_t [3:0] fours);
    return (fours & {4{3'b100}}) != '0;
  endfunction

  function automatic logic [3:0] first_in(four_t [3:0] fours);
    for (int unsigned i = 0; i < 3; i++) if (fours[i].any) return {2'(i), fours[i].first};
    return {2'd3, fours[3].first};
  endfunction

  function automatic logic is_changed_by(change_t recent);
    return recent.valid && recent.source == source_q;
  endfunction

  assign change           = '{valid: w_changes_i, source: address_t'(w_source_i)};
  assign m_is_interrupt_o = m_is_interrupt_q;
  assign a_source_o       = event_source_t'(source_q);
  assign a_handler_o      = handler_q;

  // Each bank looks its own first candidate up, while the first bank that has one is found.
  for (genvar b = 0; b < Banks; b++) begin : g_banks
    logic [15:1] vectors[Bank];

    always_comb begin
      first_vectors[b] = '0;
      if (m_takes_i) first_vectors[b] = vectors[first_in(fours_q[b])];
    end

    always_ff @(posedge clk_i) begin
      if (w_changes_i && w_update_i.sets_vector && 32'(change.source) / Bank == b)
        vectors[w_source_i[3:0]] <= w_update_i.data[15:1];
    end
  end

  always_ff @(posedge clk_i) begin
    if (x_takes_i) begin : list
      automatic logic [Banks-1:0][3:0][3:0] candidates = (Banks * Bank)'(x_candidates_i);

      m_is_interrupt_q <= x_is_interrupt_i;
      for (int unsigned b = 0; b < Banks; b++) begin
        for (int unsigned i = 0; i < 4; i++)
          fours_q[b][i] <= '{any: candidates[b][i] != '0, first: 2'(lowest(16'(candidates[b][i])))};
      end
    end

    if (m_takes_i) begin : choose
      automatic address_t source = '0;
      automatic logic [15:1] vector = '0;
      automatic logic found = 1'b0;

      for (int unsigned b = 0; b < Banks; b++) begin
        if (!found) begin
          found  = any_in(fours_q[b]);
          source = address_t'({3'(b), first_in(fours_q[b])});
          vector = first_vectors[b];
        end
      end
      found_q       <= found && m_listens_i;
      source_q      <= source;
      handler_q     <= '{is_interrupt: m_is_interrupt_q, address: {vector, 1'b0}};
      environment_q <= environments[source];
    end

    if (w_changes_i && w_update_i.sets_environment)
      environments[change.source] <= {w_update_i.has_environment, w_update_i.data};
    earlier_q <= {earlier_q[0], change};
  end

  always_comb begin
    {a_found_o, a_id_o, a_ed_o} = '0;
    if (a_takes_i) begin
      a_found_o = found_q && !is_changed_by(earlier_q[0]) && !is_changed_by(earlier_q[1]) &&
          !is_changed_by('{valid: w_uses_i, source: address_t'(w_used_i)});
      a_id_o = Ids[source_q];
      if (32'(source_q) >= FirstChanend) a_id_o[31:16] = core_id_i;
      a_ed_o = environment_q.valid ? {vector_base_i, environment_q.value} : a_id_o;
    end
  end
endmodule
