#include "tb/harness/debugger/debugger.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "tb/harness/debugger/locations.hpp"
#include "tb/harness/report/inspect.hpp"
#include "tb/harness/report/report.hpp"
#include "tools/support/error.hpp"
#include "tools/support/interrupt.hpp"

namespace weft::harness {
namespace {

std::vector<std::string> words_of(const std::string& line) {
  std::istringstream stream(line);
  std::vector<std::string> words;
  for (std::string word; stream >> std::quoted(word) && !word.starts_with('#');) {
    if (!word.empty()) words.push_back(word);
  }
  return words;
}

std::string lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::tolower(c); });
  return text;
}

// All after the command's name, without blanks around it or a comment after it.
std::string expression_of(const std::string& line) {
  constexpr const char* kBlanks = " \t\r\n";
  std::string rest = line.substr(
      std::min(line.find_first_of(kBlanks, line.find_first_not_of(kBlanks)), line.size()));
  for (size_t at = 0; (at = rest.find('#', at + 1)) != std::string::npos;) {
    if (rest[at - 1] != '\'') rest.resize(at);
  }
  rest.erase(rest.find_last_not_of(kBlanks) + 1);
  return rest.erase(0, rest.find_first_not_of(kBlanks));
}

// A place such as Ring<int, 3>::push or f(int, char) needs no quotes.
void join_bracketed_place(std::vector<std::string>& words) {
  std::string place;
  for (size_t last = 1; last < words.size(); ++last) {
    place += (last == 1 ? "" : " ") + words[last];
    const auto count = [&](char bracket) { return std::ranges::count(place, bracket); };
    if (count('<') + count('(') > count('>') + count(')')) continue;
    words[1] = place;
    words.erase(words.begin() + 2, words.begin() + static_cast<ptrdiff_t>(last) + 1);
    return;
  }
}

unsigned thread_number(const std::string& text, unsigned threads) {
  const uint32_t number = parse_number(text);
  if (number >= threads) support::fail("there is no thread {}", number);
  return number;
}

}  // namespace

const std::vector<Debugger::Command> Debugger::kCommands{
    {"break", "b", "PLACE [core N] [thread N]", 1, 5, "stop before the instruction there",
     &Debugger::set_breakpoint},
    {"watch", "w", "PLACE [core N] [thread N]", 1, 5, "stop after a store there",
     &Debugger::watch_writes},
    {"rwatch", "", "PLACE [core N] [thread N]", 1, 5, "stop after a load from there",
     &Debugger::watch_reads},
    {"points", "", "", 0, 0, "list breakpoints and watchpoints", &Debugger::list_stop_points},
    {"delete", "d", "NUMBER", 1, 1, "remove one of them", &Debugger::delete_stop_point},
    {"continue", "c", "", 0, 0, "run until something stops the system", &Debugger::resume},
    {"run", "r", "", 0, 0, "the same", &Debugger::resume},
    {"step", "s", "[COUNT]", 0, 1, "run until this thread has done COUNT instructions",
     &Debugger::step},
    {"next", "n", "[COUNT]", 0, 1, "run to this thread's next source line, over calls",
     &Debugger::step_over},
    {"into", "i", "[COUNT]", 0, 1, "the same, but into calls", &Debugger::step_into},
    {"finish", "fin", "", 0, 0, "run until this function returns", &Debugger::step_out},
    {"print", "p", "EXPRESSION", 1, 1, "show a value, such as p->items[i].name",
     &Debugger::print_decimal},
    {"print/x", "p/x", "EXPRESSION", 1, 1, "the same, in hexadecimal",
     &Debugger::print_hexadecimal},
    {"locals", "", "", 0, 0, "show this function's variables and arguments",
     &Debugger::show_locals},
    {"list", "l", "", 0, 0, "show the source around this line", &Debugger::list_source},
    {"backtrace", "bt", "[COUNT]", 0, 1, "show this thread's calls, with their arguments",
     &Debugger::show_backtrace},
    {"frame", "f", "[N]", 0, 1, "select one of those calls", &Debugger::select_frame},
    {"up", "", "", 0, 0, "select its caller", &Debugger::select_caller},
    {"down", "", "", 0, 0, "select the one that it made", &Debugger::select_callee},
    {"core", "", "N", 1, 1, "select thread 0 of a core", &Debugger::select_core},
    {"thread", "t", "N", 1, 1, "select a thread of this core", &Debugger::select_thread},
    {"registers", "regs", "", 0, 0, "show this thread's registers", &Debugger::show_registers},
    {"memory", "x", "PLACE [WORDS]", 1, 2, "show this core's memory", &Debugger::show_memory},
    {"disassemble", "dis", "[PLACE [COUNT]]", 0, 2, "show instructions", &Debugger::show_code},
    {"threads", "", "", 0, 0, "show every live thread, and whom it waits for",
     &Debugger::show_threads},
    {"resources", "", "", 0, 0, "show the resources in use on every core",
     &Debugger::show_resources},
    {"help", "h", "", 0, 0, "show this list", &Debugger::show_help},
    {"quit", "q", "", 0, 0, "leave", &Debugger::quit},
};

Debugger::Debugger(Simulation& simulation)
    : simulation_(simulation), recorders_(simulation), stop_points_(simulation) {}

const Debugger::Command* Debugger::find_command(const std::string& name) {
  const auto command = std::ranges::find_if(kCommands, [&](const Command& candidate) {
    return lower_case(name) == candidate.name || lower_case(name) == candidate.short_name;
  });
  return command == kCommands.end() ? nullptr : &*command;
}

bool Debugger::is_step(const std::string& line) {
  const std::vector<std::string> words = words_of(line);
  const Command* command = words.empty() ? nullptr : find_command(words[0]);
  return command != nullptr &&
         (command->run == &Debugger::step || command->run == &Debugger::step_over ||
          command->run == &Debugger::step_into);
}

void Debugger::execute(const std::string& line) {
  std::vector<std::string> words = words_of(line);
  if (words.empty()) return;
  const Command* command = find_command(words[0]);
  if (command == nullptr) support::fail("unknown command `{}`; `help` lists them", words[0]);
  if (command->arguments == "EXPRESSION" && words.size() > 1)
    words = {words[0], expression_of(line)};
  join_bracketed_place(words);
  const Arguments arguments = Arguments(words).subspan(1);
  if (arguments.size() < command->fewest || arguments.size() > command->most) {
    support::fail("usage: {} {}", command->name, command->arguments);
  }
  (this->*command->run)(arguments);
}

void Debugger::finish() {
  simulation_.interrupt();
  recorders_.finish();
}

void Debugger::set_breakpoint(Arguments arguments) {
  add_stop_point(StopPoint::Kind::kBreak, arguments);
}
void Debugger::watch_writes(Arguments arguments) {
  add_stop_point(StopPoint::Kind::kWrite, arguments);
}
void Debugger::watch_reads(Arguments arguments) {
  add_stop_point(StopPoint::Kind::kRead, arguments);
}

void Debugger::add_stop_point(StopPoint::Kind kind, Arguments arguments) {
  StopPoint point{.kind = kind, .text = arguments[0], .ranges = {}, .thread = {}};
  point.line = line_of(arguments[0]);
  std::optional<unsigned> only_core;
  for (size_t at = 1; at < arguments.size(); at += 2) {
    const std::string word = lower_case(arguments[at]);
    if (at + 1 == arguments.size() || (word != "core" && word != "thread")) {
      support::fail("expected `core N` or `thread N`, not `{}`", arguments[at]);
    }
    if (word == "core") only_core = core_number(arguments[at + 1]);
    if (word == "thread") point.thread = thread_number(arguments[at + 1], model::kMaxThreads);
    point.text += fmt::format(" {} {}", word, arguments[at + 1]);
  }
  if (kind == StopPoint::Kind::kBreak) {
    for (unsigned core = 0; core < simulation_.cores().size(); ++core) {
      if (only_core && core != *only_core) continue;
      for (const uint32_t address : find_breakpoints(debug_info(core), arguments[0])) {
        point.ranges.emplace(core, toolchain::AddressRange{address, address + 1});
      }
    }
  } else {
    point.ranges = find_watched(arguments[0], only_core);
  }
  if (point.ranges.empty()) support::fail("`{}` is no symbol, or line with code", arguments[0]);
  const auto [first_core, first] = *point.ranges.begin();
  const size_t places = point.ranges.count(first_core);
  fmt::print("{} {} at {:#010x}{}\n", kind == StopPoint::Kind::kBreak ? "breakpoint" : "watchpoint",
             stop_points_.add(std::move(point)), first.begin,
             places == 1 ? "" : fmt::format(", one of {} places", places));
}

// A symbol is watched on every core that has it, and anything else on one.
std::multimap<unsigned, toolchain::AddressRange> Debugger::find_watched(
    const std::string& text, std::optional<unsigned> only_core) const {
  const auto runs_this_program = [&](unsigned core) {
    return &simulation_.image(core) == &simulation_.image(selected_.core);
  };
  const unsigned home = only_core.value_or(selected_.core);
  const auto variable = runs_this_program(home) ? find_variable(text) : std::nullopt;
  std::multimap<unsigned, toolchain::AddressRange> ranges;
  for (unsigned core = 0; core < simulation_.cores().size(); ++core) {
    if (only_core && core != *only_core) continue;
    for (const auto& range : find_location(debug_info(core), text)) {
      const bool is_hidden =
          variable && runs_this_program(core) && !range.contains(variable->begin);
      if (!is_hidden) ranges.emplace(core, range);
    }
  }
  if (variable && !ranges.contains(home)) return {{home, *variable}};
  if (ranges.empty()) return {{home, locate_expression(text)}};
  return ranges;
}

void Debugger::list_stop_points(Arguments) {
  constexpr std::array kNames{"break", "watch", "rwatch"};
  for (const auto& [number, point] : stop_points_.all()) {
    fmt::print("{}: {} {}\n", number, kNames.at(static_cast<size_t>(point.kind)), point.text);
  }
}

void Debugger::delete_stop_point(Arguments arguments) {
  if (!stop_points_.remove(parse_number(arguments[0]))) {
    support::fail("there is no breakpoint or watchpoint {}", arguments[0]);
  }
}

void Debugger::resume(Arguments) {
  require_running();
  show_stop(run_until_stopped());
}

void Debugger::step(Arguments arguments) {
  uint32_t left = arguments.empty() ? 1 : parse_number(arguments[0]);
  if (left == 0) return show_position();
  require_running();
  stop_points_.step(selected_, [left](const model::Retirement&) mutable { return --left == 0; });
  show_stop(run_until_stopped());
}

void Debugger::require_running() const {
  if (simulation_.ending()) support::fail("the program has ended");
}

std::vector<Hit> Debugger::run_until_stopped() {
  frame_ = 0;
  std::fflush(stdout);
  support::take_interrupt();
  while (!simulation_.ending() && !stop_points_.has_hits() && !support::take_interrupt())
    recorders_.advance();
  return stop_points_.take_hits();
}

void Debugger::show_stop(const std::vector<Hit>& hits) {
  if (const auto& ending = simulation_.ending()) {
    if (const auto& trap = ending->farewell.trap) selected_ = {ending->farewell.core, trap->thread};
    if (const auto& overflow = ending->overflow) selected_ = {overflow->core, overflow->thread};
    return fmt::print("{}{}", describe_failure(simulation_), summarise(simulation_));
  }
  for (const Hit& hit : hits) {
    selected_ = hit.thread;
    if (hit.what.empty()) continue;
    fmt::print("{}: {}\n", thread_name(simulation_, selected_.core, selected_.number), hit.what);
  }
  show_position();
  if (hits.empty() || hits.back().line == 0) return;
  // A line that starts with an inlined call has no instruction of its own to stop at.
  const auto functions = debug_info(selected_.core).functions_at(thread().pc);
  const auto asked_for = std::ranges::find(functions, hits.back().line, &SourceFunction::line);
  if (asked_for != functions.end() && asked_for != functions.begin()) {
    show_frame(asked_for - functions.begin());
  }
}

void Debugger::select_core(Arguments arguments) {
  selected_ = {core_number(arguments[0]), 0};
  frame_ = 0;
  show_position();
}

void Debugger::select_thread(Arguments arguments) {
  selected_.number =
      thread_number(arguments[0], simulation_.node_of(selected_.core).hardware.threads);
  frame_ = 0;
  show_position();
}

void Debugger::show_state() const {
  fmt::print("cycle {}: {} {}\n", simulation_.engine().cycle(),
             thread_name(simulation_, selected_.core, selected_.number),
             describe_state(simulation_, selected_.core, selected_.number));
}

void Debugger::show_position() const {
  show_state();
  if (thread().state != model::ThreadState::Free) show_instruction(thread().pc);
}

void Debugger::show_instruction(uint32_t address) const {
  fmt::print("{} {:#010x} {}: {}\n", address == thread().pc ? "=>" : "  ", address,
             simulation_.image(selected_.core).describe(address),
             disassembly_at(simulation_, selected_.core, address));
}

void Debugger::show_registers(Arguments) {
  const model::Thread state = thread();
  std::vector<std::pair<std::string_view, uint32_t>> registers;
  registers.reserve(state.r.size());
  for (unsigned number = 0; number < state.r.size(); ++number) {
    registers.emplace_back(isa::register_name(number), state.r[number]);
  }
  registers.insert(registers.end(), {{"pc", state.pc},
                                     {"sr", state.sr},
                                     {"spc", state.spc},
                                     {"ssr", state.ssr},
                                     {"et", state.et},
                                     {"ed", state.ed},
                                     {"sed", state.sed},
                                     {"kep", state.kep},
                                     {"ksp", state.ksp}});
  for (size_t index = 0; index < registers.size(); ++index) {
    const bool ends_row = index % 4 == 3 || index + 1 == registers.size();
    fmt::print("{:<3} {:#010x}{}", registers[index].first, registers[index].second,
               ends_row ? "\n" : "   ");
  }
}

void Debugger::show_memory(Arguments arguments) {
  const toolchain::AddressRange range = locate(arguments[0]);
  const uint32_t words =
      arguments.size() > 1 ? parse_number(arguments[1]) : (range.end - range.begin + 3) / 4;
  std::string text;
  for (uint32_t index = 0; index < words; ++index) {
    const uint32_t address = range.begin + 4 * index;
    const auto word = simulation_.read_word(selected_.core, address);
    if (!word) support::fail("there is no RAM at {:#010x}", address);
    if (index % 4 == 0) text += fmt::format("{:#010x}:", address);
    text += fmt::format(" {:#010x}{}", *word, index % 4 == 3 || index + 1 == words ? "\n" : "");
  }
  fmt::print("{}", text);
}

void Debugger::show_code(Arguments arguments) {
  uint32_t address = arguments.empty() ? thread().pc : locate(arguments[0]).begin;
  for (uint32_t left = arguments.size() > 1 ? parse_number(arguments[1]) : 8; left > 0; --left) {
    if (!simulation_.read_word(selected_.core, address & ~3U)) {
      support::fail("there is no RAM at {:#010x}", address);
    }
    show_instruction(address);
    const auto instruction = instruction_at(simulation_, selected_.core, address);
    address += instruction ? instruction->size : 2;
  }
}

void Debugger::show_threads(Arguments) { fmt::print("{}", describe_threads(simulation_)); }

void Debugger::show_resources(Arguments) {
  for (unsigned core = 0; core < simulation_.cores().size(); ++core) {
    for (const model::ResourceSummary& resource : simulation_.golden(core)->resources()) {
      fmt::print("core {} {:#010x} {}\n", core, resource.id, resource.text);
    }
  }
}

void Debugger::show_help(Arguments) {
  for (const Command& command : kCommands) {
    fmt::print("{:<33}{:<5} {}\n", fmt::format("{} {}", command.name, command.arguments),
               command.short_name, command.summary);
  }
  fmt::print(
      "A PLACE is an address, SYMBOL, SYMBOL+OFFSET or FILE:LINE; to show, also a register; to "
      "show\n"
      "or to watch, also an expression with no spaces.\n");
}

void Debugger::quit(Arguments) { has_quit_ = true; }

toolchain::AddressRange Debugger::locate(const std::string& text) const {
  if (const auto variable = find_variable(text)) return *variable;
  const auto ranges = find_location(debug_info(selected_.core), text);
  if (!ranges.empty()) return ranges.front();
  const model::Thread state = thread();
  for (unsigned number = 0; number < state.r.size(); ++number) {
    if (lower_case(text) == isa::register_name(number))
      return {state.r[number], state.r[number] + 4};
  }
  if (line_of(text) != 0) support::fail("`{}` is no line with code", text);
  return locate_expression(text);
}

unsigned Debugger::core_number(const std::string& text) const {
  const uint32_t core = parse_number(text);
  if (core >= simulation_.cores().size()) support::fail("there is no core {}", core);
  return core;
}

// A thread that trapped is in the runtime's handler by now. It is shown where the trap found it.
model::Thread Debugger::thread() const {
  const auto& ending = simulation_.ending();
  if (ending && ending->farewell.trap &&
      selected_ == ThreadId{ending->farewell.core, ending->farewell.trap->thread}) {
    const host::Trap& trap = *ending->farewell.trap;
    model::Thread thread = thread_at_trap(simulation_, selected_.core, trap);
    if (const auto registers = stop_points_.registers_at_trap(selected_, trap.pc)) {
      thread.r = *registers;
    }
    return thread;
  }
  return simulation_.engine().thread(selected_.core, selected_.number);
}

}  // namespace weft::harness
