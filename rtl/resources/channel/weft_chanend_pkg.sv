// Types that the channel ends and the processor links share. See weft_chanends for the stages.
package weft_chanend_pkg;
  import weft_arch_pkg::*;
  import weft_token_pkg::*;
  import weft_request_pkg::*;
  import weft_chanend_event_pkg::*;
  import weft_channel_trace_pkg::*;

  localparam int unsigned WordTokens = 4;

  // ---- Processor links ----

  typedef logic [$clog2(ProcessorLinks)-1:0] link_number_t;
  typedef logic [ProcessorLinks-1:0] links_t;
  typedef logic [1:0] network_number_t;
  typedef network_number_t [ProcessorLinks-1:0] link_networks_t;

  function automatic link_number_t lowest_link(links_t links);
    link_number_t lowest = '0;
    for (int k = ProcessorLinks - 1; k >= 0; k--) if (links[k]) lowest = link_number_t'(k);
    return lowest;
  endfunction

  // ---- The state of a channel end ----

  // What a destination is, as far as can be told without comparing its core ID with this core's.
  typedef enum logic [2:0] {
    DestUnset,
    DestChanend,   // a channel that is the number of an end on this core
    DestMemory,    // the memory server
    DestOther,     // a channel that only another core can have
    DestNull,
    DestControl,   // a control port
    DestNoControl  // of the type of a control port, but with the channel of none
  } dest_kind_e;

  // A place in a queue, or a number of tokens. Its top bit tells a full queue from an empty one.
  typedef logic [$clog2(ChanendDepth):0] position_t;

  // Who may send to a queue. The threads are numbered first, and then the down links.
  typedef logic [$clog2(MaxThreads + ProcessorLinks)-1:0] requester_t;

  // The state is in three parts, so that a sender and a receiver never write the same one.
  typedef struct packed {
    chanend_t        channel;  // of a DestChanend
    dest_kind_e      dest_kind;
    logic            outrdy;   // the condition is COND_OUTRDY
    network_number_t network;
    route_e          route;
  } sender_t;

  typedef struct packed {
    logic      raw;     // the mode is TOK_RAW
    logic      outrdy;  // a copy, for those who send to this end
    position_t position;
  } head_t;

  typedef struct packed {
    requester_t holder;  // of the claim, or its last holder
    logic       claimed;
    position_t  position;
  } tail_t;

  // A bit for each of those parts, and one for the pool of free ends.
  typedef struct packed {
    logic sender;
    logic head;
    logic tail;
    logic pool;
  } parts_t;

  typedef struct packed {
    logic   is_end;
    token_t token;
  } queued_t;

  // The tokens that an operation reads, placed as in a register: the last, or the only one, is [0].
  typedef queued_t [WordTokens-1:0] window_t;

  function automatic logic [31:0] word_of(window_t window);
    logic [31:0] word;
    for (int unsigned i = 0; i < WordTokens; i++) word[8*i+:8] = window[i].token.value;
    return word;
  endfunction

  function automatic logic is_chanend(logic [7:0] channel, int unsigned chanends);
    return chanends != 0 && channel <= 8'(chanends - 1);
  endfunction

  // The bits that it takes to number `count` things. Synthesis drops what such a mask clears.
  function automatic int unsigned number_mask(int unsigned count);
    return 2 ** $clog2(count) - 1;
  endfunction

  function automatic logic is_privileged(token_t token);
    return token.is_ctrl && token.value >= CtFirstPrivileged;
  endfunction

  // ---- An operation, stage by stage ----

  // What an operation does. An instruction with no flag set does not apply to a channel end.
  typedef struct packed {
    logic getr;
    logic freer;
    logic setd;
    logic getd;
    logic setn;
    logic getn;
    logic testlcl;
    logic setc;
    logic arms;     // the event logic carries it out
    logic sends;    // an output, or a token from a down link
    logic scans;    // asks whether an output of a word would pause
    logic looks;    // needs tokens in its queue
    logic removes;  // and takes them
    logic checks;   // CHKCT
    logic is_word;
    logic is_ctrl;
  } action_t;

  // In M: the operation that has the slot.
  typedef struct packed {
    threads_t    caller;     // of a request, to whatever resource
    logic        by_thread;  // that request is this operation
    links_t      link;       // or else this down link may have a token
    requester_t  requester;
    action_t     action;     // of an instruction or a scan
    chanend_t    number;     // the end that it names
    chanend_t    receiver;   // the end whose queue it works on: for a send, the destination
    sender_t     sender;
    logic        unprivileged;
    logic        data_is_byte;
    logic [31:0] data;
  } selection_t;

  // In M: the token that the selected down link offers.
  typedef struct packed {
    logic   valid;
    route_e route;
    logic   exists;  // its channel is the number of an end
    token_t token;
  } arrival_t;

  // Where the tokens of a send go. With neither bit, they are discarded.
  typedef struct packed {
    logic is_local;
    logic is_up;
  } way_t;

  // In A: all that can be known of an operation without the block RAM's contents.
  typedef struct packed {
    logic        valid;
    logic        by_thread;
    threads_t    thread;  // one bit if by_thread, and otherwise none
    links_t      link;    // one bit for the token of a down link
    action_t     action;
    chanend_t    number;
    chanend_t    receiver;
    logic        illegal;
    logic        link_error;
    logic        allocates;  // a GETR that finds a free end
    logic        unprivileged;
    logic        data_is_byte;
    logic [31:0] data;

    // Whether the destination is on this core comes too late for M to choose between these.
    logic [1:0]  core_id_matches;  // byte by byte
    way_t        way_if_own;
    way_t        way_if_other;
    logic        uses_tail_if_own;  // so it is sent back if that queue's tail has just changed
    logic        uses_tail_if_other;

    logic        opens;   // a send or scan that has no route yet
    logic        closes;  // its token is a closer
    logic        pauses;  // its token is PAUSE

    sender_t     sender;  // with the change that SETD, SETN or SETC makes
    head_t       head;    // likewise
    tail_t       tail;    // with a sender as its holder
    position_t   count;
    logic [WordTokens-1:0] present;  // which tokens of the window are in the queue
    logic        has_room;           // in the queue
  } operation_t;

  // In A: what the operations just ahead have changed, unseen by this one.
  typedef struct packed {
    logic clash;        // a part that it uses
    logic more_tokens;  // the queue holds more than `count`
    logic more_room;    // or fewer
  } hazards_t;

  // In A: what the up links have for the end that the operation names.
  typedef struct packed {
    logic   any_free;    // in the end's network
    logic   just_taken;  // a link was, and any_free does not show it yet
    links_t held;        // the link, if any, that has the end's open route or its last packet
    logic   holds_link;  // there is one
    logic   has_room;    // in that link
  } up_status_t;

  // In A: the decision.
  typedef struct packed {
    outcome_bits_t outcome;
    logic          retries;     // the outcome is Retry
    logic          sound;       // it is valid, with no clash and no trap that M could foresee
    logic          passes;      // a send moves its tokens, or a scan finds that it would
    logic          opened;      // a send opens its route, even if it then pauses
    logic          removed;
    logic          freed;
    logic          owns;        // the thread becomes the end's owner
    logic          own_core;    // the destination's core ID is this core's
    way_t          way;
    logic          has_room;    // wherever that leads
    logic [2:0]    first_ctrl;  // what TESTWCT gives
  } verdict_t;

  // In W: the new state.
  typedef struct packed {
    parts_t   changes;
    logic     queued;  // tokens have entered the queue
    chanend_t number;
    chanend_t receiver;
    sender_t  sender;
    head_t    head;
    tail_t    tail;
  } chanend_update_t;

  // In W: what became of a down link's token. If it is neither taken nor paused, it is tried again.
  typedef struct packed {
    links_t link;
    logic   taken;
    logic   paused;
    logic   routed;  // the link now has this route:
    route_e route;
  } delivery_t;

  // ---- Up links ----

  // A word, or one token in its low bits.
  typedef struct packed {
    logic        closes;
    logic        is_word;
    logic        is_ctrl;
    logic [31:0] data;
  } up_entry_t;

  typedef struct packed {
    logic [15:0] core_id;
    token_t      channel;  // a control token for a control port
  } up_header_t;

  // In A: an output that may go up a link.
  typedef struct packed {
    logic       present;  // there is an output in A, whatever its route and outcome
    logic       pushes;
    logic       opens;    // if it pushes
    chanend_t   source;
    up_header_t header;
    up_entry_t  entry;
  } up_output_t;

  // ---- The memory server and boot loader ----

  // What one of them does with the two registers that they share.
  typedef struct packed {
    logic       gathers;  // the token goes into this byte of the word:
    logic [1:0] lane;
    logic       sets_aside;  // the word becomes the data for the next store
  } word_control_t;

  // What one of them does with the cursor that they share.
  typedef struct packed {
    logic restarts;    // the address and the limit become 0
    logic rewinds;     // only the address does
    logic wants_word;  // the next cycle's sum adds the word to the address, and not a step
    logic is_address;  // and only as much of it as lies within the RAM
    logic moves;       // the sum becomes the address
    logic sets_limit;  // or the limit
  } cursor_control_t;

  // What one of them asks of the RAM. It stores the word that was set aside, at the cursor.
  typedef struct packed {
    logic       valid;
    logic [3:0] write_bytes;
    logic       is_high;  // at the upper word of the cursor's 8 bytes, wherever in them that is
  } ram_access_t;

  // A token of a reply.
  typedef struct packed {
    logic   valid;
    logic   is_last;
    token_t token;
  } reply_token_t;
endpackage
