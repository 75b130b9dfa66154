// Types that the parts of the channel-end pipeline share. See weft_chanends for the stages.
package weft_chanend_pkg;
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_request_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_channel_trace_pkg::*;

  localparam int unsigned WordTokens = 4;

  typedef logic [$clog2(ProcessorLinks)-1:0] link_t;
  typedef logic [ProcessorLinks-1:0] links_t;
  typedef logic [1:0] network_t;
  typedef network_t [ProcessorLinks-1:0] networks_t;

  // A place in a queue, or a number of tokens. Its top bit tells a full queue from an empty one.
  typedef logic [$clog2(ChanendDepth):0] position_t;

  // A bit for each source of an operation, in the order in which they take turns.
  typedef struct packed {
    links_t   links;
    threads_t threads;
  } requesters_t;

  typedef struct packed {
    logic [15:0] core_id;
    logic [7:0]  channel;
    logic        is_config;
  } dest_t;

  // An end's state is in three parts, so that a sender and a receiver never write the same one.
  typedef struct packed {
    logic     has_dest;
    logic     outrdy;
    network_t network;
    route_e   route;
    link_t    link;  // of RouteUp
  } sender_t;

  typedef struct packed {
    logic      raw;
    logic      outrdy;
    position_t position;
  } head_t;

  typedef struct packed {
    logic      claimed;
    position_t position;
  } tail_t;

  typedef struct packed {
    logic sender;
    logic head;
    logic tail;
  } parts_t;

  typedef struct packed {
    logic   is_end;
    token_t token;
  } queued_t;

  typedef queued_t [WordTokens-1:0] window_t;  // the oldest token is [0]

  // What an operation does. With no flag set, the instruction does not apply to a channel end.
  typedef struct packed {
    logic getr;
    logic freer;
    logic setd;
    logic getd;
    logic setn;
    logic getn;
    logic testlcl;
    logic setc;
    logic arms;      // the event logic carries it out
    logic sends;
    logic scans;     // asks whether a send would pause
    logic looks;     // waits for tokens
    logic removes;   // and takes them
    logic checks;    // CHKCT
    logic is_word;
    logic is_ctrl;
  } action_t;

  function automatic action_t action_of(resource_op_e op);
    action_t action;
    action.getr    = op == OpGetr;
    action.freer   = op == OpFreer;
    action.setd    = op == OpSetd;
    action.getd    = op == OpGetd;
    action.setn    = op == OpSetn;
    action.getn    = op == OpGetn;
    action.testlcl = op == OpTestlcl;
    action.setc    = op == OpSetc;
    action.arms    = op inside {OpSetv, OpSetev, OpEet, OpEef};
    action.sends   = op inside {OpOut, OpOutt, OpOutct};
    action.scans   = 1'b0;
    action.removes = op inside {OpIn, OpInt, OpInct, OpChkct};
    action.looks   = action.removes || op inside {OpTestct, OpTestwct};
    action.checks  = op == OpChkct;
    action.is_word = op inside {OpOut, OpIn, OpTestwct};
    action.is_ctrl = op inside {OpOutct, OpInct, OpChkct};
    return action;
  endfunction

  function automatic logic is_chanend(logic [7:0] number, int unsigned chanends);
    return chanends != 0 && number <= 8'(chanends - 1);
  endfunction

  function automatic logic is_privileged(token_t token);
    return token.is_ctrl && token.value >= CtFirstPrivileged && token.value < CtFirstHardware;
  endfunction

  function automatic links_t links_in(networks_t networks, network_t network, int unsigned links);
    links_t members;
    for (int unsigned k = 0; k < ProcessorLinks; k++) begin
      members[k] = k < links && networks[k] == network;
    end
    return members;
  endfunction

  function automatic link_t lowest_link(links_t links);
    link_t lowest = '0;
    for (int k = ProcessorLinks - 1; k >= 0; k--) if (links[k]) lowest = link_t'(k);
    return lowest;
  endfunction

  // An operation in M.
  typedef struct packed {
    logic        valid;
    logic        confirmed;
    logic        sends;  // for an instruction
    logic        allocates;
    parts_t      needs;
    requesters_t requester;
    chanend_t    number;    // the end that the instruction names
    chanend_t    receiver;  // the end whose queue it works on: for a send, the destination
  } lookup_t;

  // An operation as it enters A: everything that can be known without the queue's contents.
  typedef struct packed {
    action_t     action;
    requesters_t requester;
    chanend_t    number;
    chanend_t    receiver;
    logic        illegal;
    logic        link_error;
    logic        unprivileged;
    logic        data_is_byte;
    logic        opens;       // the source has no route yet
    route_e      route;       // the one it has, or would get
    links_t      candidates;  // the up links it may use
    logic        closes;
    logic        pauses;      // the token is PAUSE
    logic        own_core_id;
    sender_t     sender;      // with the change that SETD, SETN or SETC makes
    head_t       head;        // the same
    tail_t       tail;
    position_t   count;
    logic [WordTokens-1:0] present;  // of the tokens that it looks at
    logic        has_tokens;  // all of them
    logic        has_room;    // in the queue
  } operation_t;

  typedef struct packed {
    logic   tokens;
    logic   room;
    logic   word;     // and four of either
    logic   claim;
    logic   up_room;
    logic   up_link;  // any that is free
    logic   drain;    // the end's last packet to leave its link
    links_t links;    // of the last three
  } wants_t;

  typedef struct packed {
    outcome_e   outcome;
    logic       sound;       // no clash, and no trap that M could foresee
    logic       passes;      // a send moves its tokens, or a scan finds that it would
    logic       opened;
    logic       removed;
    logic       freed;
    logic       has_room;
    link_t      link;        // of RouteUp
    logic [2:0] first_ctrl;  // counted from 1; 0 if there is none
    wants_t     wants;
  } verdict_t;

  // What the up links can take, from registers.
  typedef struct packed {
    links_t free;
    links_t room;
  } up_status_t;

  // From W to an up link.
  typedef struct packed {
    logic        valid;
    links_t      opens;  // the link, if it is taken now
    link_t       link;
    chanend_t    source;
    dest_t       dest;
    logic        closes;
    logic        is_word;
    logic        is_ctrl;
    logic [31:0] data;
  } up_push_t;

  // The token that a down link offers in M.
  typedef struct packed {
    logic   valid;
    route_e route;
    logic   exists;  // its channel is the number of an end
    token_t token;
  } arrival_t;

  // What became of it, in W. A link that is in no set offers the token again.
  typedef struct packed {
    links_t taken;
    links_t paused;
    links_t routed;
    route_e route;  // the one that a `routed` link has now
  } down_result_t;
endpackage
