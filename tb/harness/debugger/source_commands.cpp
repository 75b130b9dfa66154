// The debugger's commands that see the program as its source does.
#include <dwarf.h>

#include <sstream>
#include <utility>

#include "tb/harness/debugger/debugger.hpp"
#include "tb/harness/debugger/expression.hpp"
#include "tb/harness/debugger/locations.hpp"
#include "tb/harness/debugger/value_text.hpp"
#include "tools/support/error.hpp"
#include "tools/support/files.hpp"

namespace weft::harness {
namespace {

constexpr size_t kFramesListed = 32;
constexpr unsigned kElementsInAnArgument = 24;
constexpr unsigned kLinesAround = 5;

std::string frame_text(const SourceFrame& frame, size_t number) {
  const toolchain::Image& image = frame.info.image();
  const SourceFunction& function = frame.function;
  std::string place = image.describe(frame.call.pc);
  if (!function.scopes.empty()) {
    place = function.is_inlined
                ? name_of(function.scopes.back()) + ", inlined"
                : place.substr(0, image.line_at(frame.call.pc) ? place.rfind(" (") : place.size());
    if (function.line != 0) place += fmt::format(" ({}:{})", function.file, function.line);
  }
  const char* separator = ": ";
  for (const Dwarf_Die& parameter : frame.parameters()) {
    place += std::exchange(separator, ", ") +
             variable_text(frame, parameter, {.most_elements = kElementsInAnArgument});
  }
  return fmt::format("#{:<2} {} {}\n", number, number == 0 ? "at" : "from", place);
}

// Empty if the file is not there.
std::string source_text(const SourceFrame& frame, unsigned lines_around) {
  const std::filesystem::path path = frame.info.path_of(frame.function);
  const unsigned here = frame.function.line;
  std::error_code missing;
  if (here == 0 || !std::filesystem::is_regular_file(path, missing)) return "";
  std::istringstream lines(support::read_text(path));
  std::string text;
  std::string line;
  for (unsigned number = 1; number <= here + lines_around && std::getline(lines, line); ++number) {
    if (line.ends_with('\r')) line.pop_back();
    if (number + lines_around < here) continue;
    text += fmt::format("{} {:>4}  {}\n", number == here ? "=>" : "  ", number, line);
  }
  return text;
}

// From the registers, just after the function has returned. A structure leaves no trace in them.
std::optional<Value> returned_value(Dwarf_Die function, const model::Thread& thread) {
  const TypePointer type = type_of(function);
  if (type->kind == Type::Kind::kOther || type->kind == Type::Kind::kStructure) return std::nullopt;
  // The optimiser drops a result that all the callers know, or that none of them uses.
  if (is_optimised(function) && !has_attribute(function, DW_AT_external)) return Value{type};
  return Value::of_bits(type, uint64_t{thread.r[1]} << 32 | thread.r[0]);
}

}  // namespace

const DebugInfo& Debugger::debug_info(unsigned core) const {
  const toolchain::Image& image = simulation_.image(core);
  return debug_infos_.try_emplace(&image, image).first->second;
}

std::vector<SourceFrame> Debugger::frames() const {
  const DebugInfo& info = debug_info(selected_.core);
  const model::Thread state = thread();
  const MemoryReader read_memory = [this](uint32_t address, std::span<uint8_t> bytes) {
    return simulation_.engine().read(selected_.core, address, bytes);
  };
  const auto read_word = [&](uint32_t at) { return simulation_.read_word(selected_.core, at); };
  std::vector<SourceFrame> frames;
  for (const auto& call : toolchain::unwind(info.image(), state.pc, state.r, read_word)) {
    for (SourceFunction& function : info.functions_at(call.pc)) {
      frames.push_back({info, read_memory, selected_.number, call, std::move(function)});
    }
  }
  return frames;
}

SourceFrame Debugger::frame() const { return frames().at(frame_); }

void Debugger::print_decimal(Arguments arguments) { print(arguments[0], false); }
void Debugger::print_hexadecimal(Arguments arguments) { print(arguments[0], true); }

void Debugger::print(const std::string& expression, bool is_hexadecimal) const {
  const SourceFrame here = frame();
  std::string text;
  try {
    text = value_text(here, evaluate_expression(here, expression), {is_hexadecimal});
  } catch (const OptimisedOut&) {
    text = kOptimisedOut;
  }
  fmt::print("{} = {}\n", expression, text);
}

toolchain::AddressRange Debugger::locate_expression(const std::string& expression) const {
  try {
    const Value value = evaluate_expression(frame(), expression);
    if (value.address) return {*value.address, *value.address + std::max(value.type->size, 1U)};
  } catch (const OptimisedOut&) {
    support::fail("`{}` was optimised out", expression);
  }
  support::fail("`{}` is not in memory", expression);
}

std::optional<toolchain::AddressRange> Debugger::find_variable(const std::string& text) const {
  const NamedPlace place(text);
  if (line_of(text) != 0 || !names_variable(frame(), place.name)) return std::nullopt;
  return place.within(locate_expression(place.name));
}

void Debugger::show_locals(Arguments) {
  const SourceFrame here = frame();
  if (here.function.scopes.empty()) support::fail("this code was built without -g");
  const std::vector<Dwarf_Die> variables = here.variables();
  if (variables.empty()) fmt::print("no variables\n");
  for (const Dwarf_Die& variable : variables) fmt::print("{}\n", variable_text(here, variable));
}

void Debugger::show_backtrace(Arguments arguments) {
  const std::vector<SourceFrame> all = frames();
  const size_t count = arguments.empty() ? kFramesListed : parse_number(arguments[0]);
  for (size_t number = 0; number < std::min(all.size(), count); ++number) {
    fmt::print("{}", frame_text(all[number], number));
  }
  if (all.size() > count) fmt::print("    and {} more\n", all.size() - count);
}

void Debugger::select_frame(Arguments arguments) {
  show_frame(arguments.empty() ? frame_ : parse_number(arguments[0]));
}

void Debugger::select_caller(Arguments) { show_frame(frame_ + 1); }

void Debugger::select_callee(Arguments) {
  if (frame_ == 0) support::fail("this is the innermost frame");
  show_frame(frame_ - 1);
}

void Debugger::show_frame(size_t number) {
  const std::vector<SourceFrame> all = frames();
  if (number >= all.size()) support::fail("there is no frame {}", number);
  frame_ = number;
  fmt::print("{}{}", frame_text(all[number], number), source_text(all[number], 0));
}

void Debugger::list_source(Arguments) {
  const SourceFrame here = frame();
  if (here.function.line == 0) support::fail("this code was built without -g");
  const std::string text = source_text(here, kLinesAround);
  if (text.empty()) support::fail("cannot read {}", here.info.path_of(here.function).string());
  fmt::print("{}", text);
}

void Debugger::step_over(Arguments arguments) { step_lines(LineStep::Kind::kOver, arguments); }
void Debugger::step_into(Arguments arguments) { step_lines(LineStep::Kind::kInto, arguments); }

void Debugger::step_lines(LineStep::Kind kind, Arguments arguments) {
  for (uint32_t left = arguments.empty() ? 1 : parse_number(arguments[0]); left > 0; --left) {
    if (!run_step(kind)) return;
  }
  show_state();
  show_frame(frame_);
}

void Debugger::step_out(Arguments) {
  const SourceFunction function = frame().function;
  const std::vector<SourceFrame> before = frames();
  const size_t caller = frame_ + 1;
  if (!run_step(LineStep::Kind::kOut)) return;
  show_state();
  show_frame(frame_);
  if (function.is_inlined || function.scopes.empty()) return;
  // After a longjmp there is no result.
  const uint32_t past_call = thread().pc - before[caller].call.pc;
  const auto value = returned_value(function.scopes.back(), thread());
  if (value && past_call <= 4) fmt::print("returned {}\n", value_text(frame(), *value));
}

bool Debugger::run_step(LineStep::Kind kind) {
  require_running();
  LineStep step(kind, frames(), frame_);
  const ThreadId stepping = selected_;
  stop_points_.step(stepping, [&](const model::Retirement& retirement) {
    const model::Thread state = simulation_.engine().thread(stepping.core, stepping.number);
    return step.is_over_after(retirement, state.r[WEFT_REG_SP]);
  });
  const std::vector<Hit> hits = run_until_stopped();
  if (!step.is_over() || hits.size() != 1 || simulation_.ending()) {
    show_stop(hits);
    return false;
  }
  frame_ = step.frame();
  return true;
}

}  // namespace weft::harness
