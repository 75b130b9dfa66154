// What the parts of the event logic share.
package weft_event_pkg;
  import weft_request_pkg::*;

  // A port, timer or channel end, numbered by event priority. Ports and timers have their slots.
  typedef logic [6:0] event_source_t;

  // What the instruction in W does to the event state of its resource, if it does not trap. It
  // makes its thread the owner too. A reset sets everything, to 0.
  typedef struct packed {
    logic        sets_vector;
    logic        sets_environment;
    logic        has_environment;
    logic        sets_mode;
    logic        sets_enable;
    logic        enable;
    thread_t     thread;
    threads_t    caller;
    logic [15:0] data;
  } event_update_t;
endpackage
