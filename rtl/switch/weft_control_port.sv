// Takes a control request apart and sends its reply. It serves the system switch and every
// processor switch, one request at a time.
//
// Paths: every output comes from registers.
module weft_control_port
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_switch_pkg::*;
(
  input  logic             clk_i,
  input  logic             rst_ni,

  input  logic             request_valid_i,  // packets without their headers
  output logic             request_ready_o,  // low from a request's END to its reply's
  input  token_t           request_token_i,

  output logic             asks_o,           // pulse; request_o holds until the reply is done
  output control_request_t request_o,
  input  logic             answered_i,       // pulse; answer_i holds until the next request
  input  control_answer_t  answer_i,

  output logic             reply_valid_o,
  input  logic             reply_ready_i,
  output token_t           reply_token_o
);
  localparam int unsigned ReturnTokens = 3, AddressTokens = 2, ValueTokens = 4;
  localparam int unsigned MostTokens = ReturnTokens + AddressTokens + ValueTokens;

  // The request.
  control_request_t      request_q;
  logic [23:0]           return_q;
  logic [MostTokens+1:1] fields_q;      // bit n is set once n tokens have followed the command
  logic                  in_request_q;  // the command has come
  logic                  malformed_q, asks_q, serving_q;
  logic                  takes, asks, is_done;

  function automatic control_command_e command_of(token_t token);
    unique case (token)
      ctrl_token(CtWritec):  return CommandWritec;
      ctrl_token(CtReadc):   return CommandReadc;
      ctrl_token(CtWriteid): return CommandWriteid;
      ctrl_token(CtReadid):  return CommandReadid;
      ctrl_token(CtReadty):  return CommandReadty;
      ctrl_token(CtStart):   return CommandStart;
      ctrl_token(CtStop):    return CommandStop;
      ctrl_token(CtQstatus): return CommandQstatus;
      default:               return CommandUnknown;
    endcase
  endfunction

  function automatic logic is_complete(control_command_e command, logic [MostTokens+1:1] fields);
    logic [MostTokens:1] exactly = fields[MostTokens:1] & ~fields[MostTokens+1:2];
    unique case (command)
      CommandUnknown:               return 1'b0;
      CommandWritec:                return exactly[MostTokens];
      CommandWriteid:               return exactly[ReturnTokens+ValueTokens];
      CommandReadc, CommandQstatus: return exactly[ReturnTokens+AddressTokens];
      default:                      return exactly[ReturnTokens];
    endcase
  endfunction

  assign request_ready_o = !serving_q;
  assign request_o       = request_q;
  assign asks_o          = asks_q;

  assign takes = request_valid_i && !serving_q;
  assign asks  = takes && in_request_q && !malformed_q && request_token_i == ctrl_token(CtEnd) &&
                 is_complete(request_q.command, fields_q);

  always_ff @(posedge clk_i) begin
    asks_q    <= rst_ni && asks;
    serving_q <= rst_ni && (asks || serving_q && !is_done);
    if (takes) in_request_q <= !is_closer(request_token_i);
    if (!rst_ni) in_request_q <= 1'b0;
  end

  // Each field is a shift register that stops when its last token is in.
  always_ff @(posedge clk_i) begin
    if (takes && !in_request_q) begin
      request_q.command <= command_of(request_token_i);
      malformed_q       <= 1'b0;
      fields_q          <= '0;
    end else if (takes && request_token_i.is_ctrl) begin
      malformed_q <= 1'b1;
    end else if (takes) begin
      fields_q        <= {fields_q[MostTokens:1], 1'b1};
      request_q.value <= {request_q.value[23:0], request_token_i.value};
      if (!fields_q[ReturnTokens]) return_q <= {return_q[15:0], request_token_i.value};
      if (!fields_q[ReturnTokens+AddressTokens]) begin
        request_q.address <= {request_q.address[7:0], request_token_i.value};
      end
    end
  end

  // The reply. Its parts are in the order in which they are sent.
  typedef enum logic [3:0] {
    ReplyCoreIdHigh,
    ReplyCoreIdLow,
    ReplyChannel,
    ReplyVerdict,
    ReplyValue3,
    ReplyValue2,
    ReplyValue1,
    ReplyValue0,
    ReplyKind,
    ReplyNumber,
    ReplyEnd
  } reply_part_e;

  localparam int unsigned ReplyParts = 32'(ReplyEnd) + 1;

  typedef logic [ReplyParts-1:0] part_set_t;

  part_set_t               part_d, part_q;  // one bit, for the part after the token in reply_q
  token_t [ReplyParts-1:0] parts;
  token_t                  reply_d, reply_q;
  logic                    replying_q, reply_valid_q, wants_reply, has_value, steps, ends_early;

  assign reply_valid_o = reply_valid_q;
  assign reply_token_o = reply_q;

  assign wants_reply = return_q[7:0] != ChannelNull;
  assign is_done     = answered_i && !wants_reply || reply_valid_q && reply_ready_i && !replying_q;
  assign has_value   = answer_i.granted && request_q.command inside
                       {CommandReadc, CommandReadid, CommandReadty, CommandQstatus};
  assign ends_early  = part_q[ReplyVerdict] && !has_value ||
                       part_q[ReplyValue0] && request_q.command != CommandQstatus;

  always_comb begin
    parts[ReplyCoreIdHigh] = data_token(return_q[23:16]);
    parts[ReplyCoreIdLow]  = data_token(return_q[15:8]);
    parts[ReplyChannel]    = data_token(return_q[7:0]);
    parts[ReplyVerdict]    = ctrl_token(answer_i.granted ? CtAck : CtNack);
    parts[ReplyValue3]     = data_token(answer_i.value[31:24]);
    parts[ReplyValue2]     = data_token(answer_i.value[23:16]);
    parts[ReplyValue1]     = data_token(answer_i.value[15:8]);
    parts[ReplyValue0]     = data_token(answer_i.value[7:0]);
    parts[ReplyKind]       = data_token(8'(answer_i.source.kind));
    parts[ReplyNumber]     = data_token(8'(answer_i.source.number));
    parts[ReplyEnd]        = ctrl_token(CtEnd);

    part_d = {part_q[ReplyParts-2:0], part_q[ReplyEnd]};
    if (ends_early) {part_d[ReplyValue3], part_d[ReplyKind], part_d[ReplyEnd]} = 3'b001;
  end

  weft_staged_mux #(.Count(ReplyParts), .Width($bits(token_t))) u_part (
    .clk_i,
    .chosen_i(part_q),
    .values_i(parts),
    .value_o (reply_d)
  );

  // Tokens are two cycles apart or more, which gives the multiplexer its cycle.
  assign steps = replying_q && !reply_valid_q;

  always_ff @(posedge clk_i) begin
    replying_q    <= answered_i && wants_reply || replying_q && !(steps && part_q[ReplyEnd]);
    reply_valid_q <= steps || reply_valid_q && !reply_ready_i;
    if (steps) begin
      reply_q <= reply_d;
      part_q  <= part_d;
    end
    if (!rst_ni) begin
      {replying_q, reply_valid_q} <= '0;
      part_q                      <= part_set_t'(1) << ReplyCoreIdHigh;
    end
  end

  AnswerComesBeforeTheReply: assert property (@(posedge clk_i) disable iff (!rst_ni)
      answered_i -> (serving_q && !reply_valid_q && !replying_q));
  RepliesOnlyWhileServing: assert property (@(posedge clk_i) disable iff (!rst_ni)
      (reply_valid_q || replying_q) -> serving_q);
  OnePartIsNext: assert property (@(posedge clk_i) disable iff (!rst_ni)
      $countones(part_q) == 1 && (replying_q || part_q[ReplyCoreIdHigh]));
endmodule
