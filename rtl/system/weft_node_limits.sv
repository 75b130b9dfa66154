// Stops elaboration if a parameter of weft_node has a value that cannot be built. It holds no
// logic.
module weft_node_limits
  import weft_arch_pkg::*;
#(
  parameter int unsigned Cores           = 1,
  parameter int unsigned ProcessorBits   = 0,
  parameter int unsigned LinksPerCore    = 1,
  parameter int unsigned Links           = 0,
  parameter int unsigned ParallelLinks   = 1,
  parameter bit          Switch          = 1'b1,
  parameter int unsigned RxDepth         = 16,
  parameter int unsigned RxTimeout       = 64,
  parameter int unsigned RamBytes        = 4096,
  parameter int unsigned RamBytes1       = 4096,
  parameter int unsigned RamBytes2       = 4096,
  parameter int unsigned RamBytes3       = 4096,
  parameter int unsigned Threads         = 1,
  parameter int unsigned Syncs           = 0,
  parameter int unsigned Locks           = 0,
  parameter int unsigned Timers          = 0,
  parameter int unsigned Clocks          = 0,
  parameter int unsigned Chanends        = 0,
  parameter int unsigned Ports1          = 0,
  parameter int unsigned Ports4          = 0,
  parameter int unsigned Ports8          = 0,
  parameter int unsigned Ports16         = 0,
  parameter int unsigned Ports32         = 0,
  parameter int unsigned WishboneTimeout = 2
);
  function automatic logic is_between(int unsigned value, int unsigned least, int unsigned most);
    return value >= least && value <= most;
  endfunction

  function automatic logic is_power_between(int unsigned value, int unsigned least,
       int unsigned most);
    return is_between(value, least, most) && (value & (value - 1)) == 0;
  endfunction

  function automatic logic is_ram_size(int unsigned bytes);
    return is_power_between(bytes, 4096, MaxRamBytes);
  endfunction

  if (!is_between(Cores, 1, 4)) begin : g_cores
    $error("Cores is %0d, but must be 1 to 4", Cores);
  end
  if (!is_between(ProcessorBits, $clog2(Cores), 8)) begin : g_processor_bits
    $error("ProcessorBits is %0d, but must be enough to number the cores, and at most 8",
         ProcessorBits);
  end
  if (!is_between(LinksPerCore, 1, ProcessorLinks)) begin : g_links_per_core
    $error("LinksPerCore is %0d, but must be 1 to 4", LinksPerCore);
  end
  if (!is_between(Links + ParallelLinks, 1, 16)) begin : g_links
    $error("Links and ParallelLinks add up to %0d, but must come to 1 to 16", Links
         + ParallelLinks);
  end
  if (!Switch && (Cores != 1 || LinksPerCore != 1 || Links != 0 || ParallelLinks != 1))
  begin : g_switch
    $error("Switch is 0, which needs Cores, LinksPerCore and ParallelLinks of 1, and Links of 0");
  end
  if (!is_power_between(RxDepth, 16, 1024)) begin : g_rx_depth
    $error("RxDepth is %0d, but must be a power of two from 16 to 1024", RxDepth);
  end
  if (!is_power_between(RxTimeout, 64, 1 << 20)) begin : g_rx_timeout
    $error("RxTimeout is %0d, but must be a power of two from 64 to 1048576", RxTimeout);
  end
  if (!is_ram_size(RamBytes)) begin : g_ram_bytes
    $error("RamBytes is %0d, but must be a power of two from 4096 to 65536", RamBytes);
  end
  if (Cores > 1 && !is_ram_size(RamBytes1)) begin : g_ram_bytes1
    $error("RamBytes1 is %0d, but must be a power of two from 4096 to 65536", RamBytes1);
  end
  if (Cores > 2 && !is_ram_size(RamBytes2)) begin : g_ram_bytes2
    $error("RamBytes2 is %0d, but must be a power of two from 4096 to 65536", RamBytes2);
  end
  if (Cores > 3 && !is_ram_size(RamBytes3)) begin : g_ram_bytes3
    $error("RamBytes3 is %0d, but must be a power of two from 4096 to 65536", RamBytes3);
  end
  if (!is_between(Threads, 1, MaxThreads)) begin : g_threads
    $error("Threads is %0d, but must be 1 to 8", Threads);
  end
  if (Syncs > 7) begin : g_syncs
    $error("Syncs is %0d, but must be 0 to 7", Syncs);
  end
  if (Locks > 4) begin : g_locks
    $error("Locks is %0d, but must be 0 to 4", Locks);
  end
  if (Timers > 10) begin : g_timers
    $error("Timers is %0d, but must be 0 to 10", Timers);
  end
  if (Clocks > 6) begin : g_clocks
    $error("Clocks is %0d, but must be 0 to 6", Clocks);
  end
  if (Chanends > 32) begin : g_chanends
    $error("Chanends is %0d, but must be 0 to 32", Chanends);
  end
  if (Ports1 > 16) begin : g_ports1
    $error("Ports1 is %0d, but must be 0 to 16", Ports1);
  end
  if (Ports4 > 6) begin : g_ports4
    $error("Ports4 is %0d, but must be 0 to 6", Ports4);
  end
  if (Ports8 > 4) begin : g_ports8
    $error("Ports8 is %0d, but must be 0 to 4", Ports8);
  end
  if (Ports16 > 4) begin : g_ports16
    $error("Ports16 is %0d, but must be 0 to 4", Ports16);
  end
  if (Ports32 > 2) begin : g_ports32
    $error("Ports32 is %0d, but must be 0 to 2", Ports32);
  end
  if (WishboneTimeout < 2) begin : g_wishbone_timeout
    $error("WishboneTimeout is %0d, but must be 2 or more", WishboneTimeout);
  end
endmodule
