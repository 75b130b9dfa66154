#pragma once

#include <span>
#include <string>
#include <vector>

#include "tb/harness/debugger/line_step.hpp"
#include "tb/harness/debugger/stop_points.hpp"
#include "tb/harness/recordings/recorder.hpp"

namespace weft::harness {

// The commands of `weft debug`. They print to standard output.
class Debugger {
 public:
  explicit Debugger(Simulation& simulation);

  // Throws support::Error for a command that cannot be carried out.
  void execute(const std::string& line);
  // Whether the line's command moves the program on by a step, and so is worth repeating.
  static bool is_step(const std::string& line);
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
  static const Command* find_command(const std::string& name);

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
  void show_threads(Arguments arguments);
  void show_resources(Arguments arguments);
  void show_help(Arguments arguments);
  void quit(Arguments arguments);

  // source_commands.cpp
  void print_decimal(Arguments arguments);
  void print_hexadecimal(Arguments arguments);
  void show_locals(Arguments arguments);
  void show_backtrace(Arguments arguments);
  void select_frame(Arguments arguments);
  void select_caller(Arguments arguments);
  void select_callee(Arguments arguments);
  void list_source(Arguments arguments);
  void step_over(Arguments arguments);
  void step_into(Arguments arguments);
  void step_out(Arguments arguments);

  const DebugInfo& debug_info(unsigned core) const;
  // Of the selected thread, innermost first. There is always one.
  std::vector<SourceFrame> frames() const;
  SourceFrame frame() const;
  void print(const std::string& expression, bool is_hexadecimal) const;
  toolchain::AddressRange locate_expression(const std::string& expression) const;
  // NAME or NAME+OFFSET, if `print` would take the name for a variable.
  std::optional<toolchain::AddressRange> find_variable(const std::string& text) const;
  void show_frame(size_t number);
  void step_lines(LineStep::Kind kind, Arguments arguments);
  // Returns false, having shown why, if something else stopped the system.
  bool run_step(LineStep::Kind kind);

  void add_stop_point(StopPoint::Kind kind, Arguments arguments);
  std::multimap<unsigned, toolchain::AddressRange> find_watched(
      const std::string& text, std::optional<unsigned> only_core) const;
  void require_running() const;
  std::vector<Hit> run_until_stopped();
  void show_stop(const std::vector<Hit>& hits);
  void show_state() const;
  void show_position() const;
  void show_instruction(uint32_t address) const;
  toolchain::AddressRange locate(const std::string& text) const;
  unsigned core_number(const std::string& text) const;
  model::Thread thread() const;

  Simulation& simulation_;
  Recorders recorders_;
  StopPoints stop_points_;
  mutable std::map<const toolchain::Image*, DebugInfo> debug_infos_;  // read when first needed
  ThreadId selected_;
  size_t frame_ = 0;  // that is selected
  bool has_quit_ = false;
};

}  // namespace weft::harness
