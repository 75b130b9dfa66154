// The registers of weft_host_wishbone; docs/host-cpu.md describes them.
package weft_host_pkg;
  typedef enum logic [1:0] {
    HostStatus,
    HostControl,
    HostSend,
    HostReceive  // reads all ones when no token is waiting
  } host_register_e;

  typedef struct packed {
    logic [7:0] signature;
    logic [6:0] reserved;
    logic       overrun;  // a token was sent when there was no room for it, and is lost
    logic [7:0] room;     // tokens that can be sent now
    logic [7:0] waiting;  // tokens that can be received now
  } host_status_t;

  typedef struct packed {
    logic interrupts_on_room;   // while the queue for sending is at least half empty
    logic interrupts_on_token;  // while a token can be received
    logic resets;               // a level: the nodes stay in reset until the CPU clears it
  } host_control_t;
endpackage
