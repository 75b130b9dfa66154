#pragma once

#include <span>
#include <string>
#include <vector>

#include "tb/harness/debugger/stop_points.hpp"
#include "tb/harness/recordings/recorder.hpp"

namespace weft::harness {

// The commands of `weft debug`. They print to standard output.
class Debugger {
 public:
  explicit Debugger(Simulation& simulation);

  // Throws support::Error for a command that cannot be carried out.
  void execute(const std::string& line);
  bool has_quit() const { return has_quit_; }
  // Ends the run where it is, and writes its files.
  void finish();

 private:
  using Arguments = std::span<const std::string>;
  struct Command {
    std::string_view name;
    std::string_view short_name;
    std::string_view arguments;
    size_t fewest;
    size_t most;
    std::string_view summary;
    void (Debugger::*run)(Arguments);
  };
  static const std::vector<Command> kCommands;

  void set_breakpoint(Arguments arguments);
  void watch_writes(Arguments arguments);
  void watch_reads(Arguments arguments);
  void list_stop_points(Arguments arguments);
  void delete_stop_point(Arguments arguments);
  void resume(Arguments arguments);
  void step(Arguments arguments);
  void select_core(Arguments arguments);
  void select_thread(Arguments arguments);
  void show_registers(Arguments arguments);
  void show_memory(Arguments arguments);
  void show_code(Arguments arguments);
  void show_backtrace(Arguments arguments);
  void show_threads(Arguments arguments);
  void show_resources(Arguments arguments);
  void show_help(Arguments arguments);
  void quit(Arguments arguments);

  void add_stop_point(StopPoint::Kind kind, Arguments arguments);
  void run_until_stopped();
  void show_position() const;
  void show_instruction(uint32_t address) const;
  toolchain::AddressRange locate(const std::string& text) const;
  unsigned core_number(const std::string& text) const;
  model::Thread thread() const;

  Simulation& simulation_;
  Recorders recorders_;
  StopPoints stop_points_;
  ThreadId selected_;
  bool has_quit_ = false;
};

}  // namespace weft::harness
