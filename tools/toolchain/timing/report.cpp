#include "tools/toolchain/timing/report.hpp"

#include <algorithm>
#include <charconv>

#include "tools/support/error.hpp"
#include "tools/toolchain/timing/deadlines.hpp"

namespace weft::toolchain {
namespace {

using support::fail;

std::optional<uint32_t> parse_count(std::string_view text) {
  const bool is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  text.remove_prefix(is_hexadecimal ? 2 : 0);
  uint32_t value = 0;
  const auto [end, error] =
      std::from_chars(text.data(), text.data() + text.size(), value, is_hexadecimal ? 16 : 10);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

// The text before and after the last `separator`; all of it and nothing if there is none.
std::pair<std::string_view, std::string_view> split(std::string_view text,
                                                    std::string_view separator) {
  const size_t at = text.rfind(separator);
  if (at == std::string_view::npos) return {text, ""};
  return {text.substr(0, at), text.substr(at + separator.size())};
}

// An address, SYMBOL, SYMBOL+OFFSET, or FILE:LINE for the first instruction of that line.
uint32_t find_place(const Image& image, std::string_view text) {
  if (const auto address = parse_count(text)) return *address;
  if (const auto [file, line] = split(text, ":"); parse_count(line)) {
    for (const SourceLine& entry : image.lines) {
      if (entry.line == parse_count(line) &&
          ("/" + entry.file).ends_with(fmt::format("/{}", file))) {
        return entry.address;
      }
    }
    fail("no code comes from {}{}", text, image.lines.empty() ? "; build the program with -g" : "");
  }
  const auto [name, offset] = split(text, "+");
  const Symbol* symbol = image.find_symbol(parse_count(offset) ? name : text);
  if (symbol == nullptr)
    fail("no symbol '{}'; it may have been inlined, or dropped as unused", name);
  for (const Symbol& other : image.symbols) {
    if (!symbol->global && other.name == symbol->name && other.value != symbol->value) {
      fail("several files have a '{}'; give its address", name);
    }
  }
  return symbol->value + parse_count(offset).value_or(0);
}

TimingFacts read_facts(const Image& image, const TimingArguments& arguments) {
  TimingFacts facts;
  for (const std::string& text : arguments.bounds) {
    const auto [place, range] = split(text, "=");
    const auto [first, second] = split(range, "..");
    const bool has_least = first != range;
    const auto least = has_least ? parse_count(first) : 0;
    const auto most = parse_count(has_least ? second : first);
    if (!least || !most || *least > *most) {
      fail("--bound takes PLACE=MOST or PLACE=LEAST..MOST, not '{}'", text);
    }
    facts.bounds[find_place(image, place)] = {*least, *most};
  }
  for (const std::string& text : arguments.waits) {
    const auto [place, count] = split(text, "=");
    const auto cycles = parse_count(count);
    if (!cycles) fail("--wait takes PLACE=CYCLES or all=CYCLES, not '{}'", text);
    if (place == "all") {
      facts.other_waits = *cycles;
    } else {
      facts.waits[find_place(image, place)] = *cycles;
    }
  }
  return facts;
}

TimingTarget target_of(const TimingArguments& arguments) {
  TimingTarget target = arguments.target;
  if (target.has_fixed_slots) target.core_threads = arguments.threads.value_or(target.core_threads);
  // A deadline has to hold however many threads run. The time of two places is given for both.
  const unsigned usual = arguments.from.empty() ? WEFT_MAX_THREADS : WEFT_PERIOD;
  target.runnable_threads = arguments.threads.value_or(std::min(usual, target.core_threads));
  return target;
}

class TimingReport {
 public:
  TimingReport(const Image& image, const TimingArguments& arguments)
      : arguments_(arguments),
        program_(image, target_of(arguments)),
        flow_(program_.flow()),
        facts_(read_facts(image, arguments)) {}

  void print() {
    if (!flow_.has_notes()) {
      fmt::print(stderr,
                 "warning: an older weft linked this, so calls through pointers are not followed, "
                 "and a burst thread may run the code unseen; link it again\n");
    }
    if (arguments_.from.empty()) return print_deadlines();
    const FlowNode from = find_instruction(arguments_.from);
    TimingQuery query{.from = from, .facts = facts_};
    if (!arguments_.to.empty()) query.ends = {find_instruction(arguments_.to)};
    const bool has_waits = !facts_.waits.empty() || facts_.other_waits;
    if (query.ends.empty() && !has_waits && !flow_.handlers(from).empty()) {
      const Symbol* function = flow_.image().function_at(from);
      if (function != nullptr && function->value == from) return print_events(from);
      query.ends_at_select = true;
      query.facts.other_waits = 0;
    }
    print_path(query);
  }

 private:
  FlowNode find_instruction(const std::string& place) const {
    const uint32_t address = find_place(flow_.image(), place);
    if (flow_.instruction(address) == nullptr) {
      fail("no instruction starts at {:#x}, {}", address, flow_.image().describe(address));
    }
    return address;
  }

  void print_deadlines() const {
    const std::vector<DeadlineVerdict> verdicts = check_deadlines(program_, facts_);
    if (verdicts.empty()) fmt::print("{} states no deadline.\n", arguments_.program);
    for (const auto& [holds, text] : verdicts) fmt::print(holds ? stdout : stderr, "{}\n", text);
    const auto failures = std::ranges::count(verdicts, false, &DeadlineVerdict::holds);
    std::fflush(stdout);
    if (failures != 0) fail("deadlines not proved: {} of {}", failures, verdicts.size());
  }

  // The paces that the answer is to hold for.
  std::set<unsigned> paces_at(FlowNode node) {
    const Runners runners = program_.runners_at(node);
    if (runners.takes_interrupts) remarks_.insert("warning: interrupts can add to this time");
    if (!arguments_.pace) {
      if (runners.has_burst) {
        fail("{}. --pace gives the time for another class", program_.burst_problem(node));
      }
      if (runners.paces != std::set{kNoPace}) {
        remarks_.insert(fmt::format("The code runs {}.", describe_paces(runners.paces)));
      }
      return runners.paces;
    }
    std::set<unsigned> others = runners.paces;
    const bool is_seen = others.erase(*arguments_.pace) != 0;
    const std::string asked = describe_paces({*arguments_.pace});
    if (!is_seen && arguments_.limit && program_.classes().runners.contains(node)) {
      fail("the limit is not proved: no thread runs {} {}", flow_.name(node), asked);
    }
    if (runners.has_burst || !others.empty()) {
      remarks_.insert(
          fmt::format("warning: this holds only {}, and the code can run {}", asked,
                      runners.has_burst ? "in a burst thread" : describe_paces(others)));
    }
    return {*arguments_.pace};
  }

  using Measure = std::function<std::optional<Duration>(const ThreadSchedule&)>;

  std::optional<Duration> measure_from(FlowNode node, const Measure& measure) {
    std::optional<Duration> all;
    for (const unsigned pace : paces_at(node)) {
      const auto time = measure(program_.schedule(pace));
      if (!time) continue;
      all = either(all, *time);
      if (pace == kNoPace && time->problem.empty()) remark_on_threads(measure);
    }
    return all;
  }

  void remark_on_threads(const Measure& measure) {
    ThreadSchedule schedule = program_.schedule(kNoPace);
    if (!schedule.runnable_threads) return;
    if (schedule.fixed_slots) remarks_.insert("The program can turn fixed slots on.");
    if (arguments_.threads || program_.target().core_threads < WEFT_MAX_THREADS) return;
    schedule.runnable_threads = WEFT_MAX_THREADS;
    worst_with_all_threads_ = std::max(worst_with_all_threads_, measure(schedule)->worst);
  }

  void print_path(TimingQuery query) {
    const std::optional<Duration> time =
        measure_from(query.from, [&](const ThreadSchedule& schedule) {
          query.schedule = schedule;
          return measure_time(flow_, query);
        });
    if (!time) {
      fail("no path leads from {} to {}", flow_.name(query.from),
           query.ends_at_select ? "a wait for events"
           : query.ends.empty() ? "a return"
                                : flow_.name(*query.ends.begin()));
    }
    if (!time->problem.empty()) throw support::Error(time->problem);
    fmt::print("best: {} cycles\nworst: {} cycles\n", time->best, time->worst);
    if (query.ends_at_select)
      remarks_.insert("This is up to the next wait for events, without pauses.");
    conclude(time->worst);
  }

  void print_events(FlowNode function) {
    TimingFacts facts = facts_;
    facts.other_waits = 0;
    std::vector<FlowNode> handlers = flow_.handlers(function);
    std::ranges::sort(handlers, {}, [&](FlowNode node) { return flow_.address_of(node); });
    Duration all;
    for (const FlowNode handler : handlers) {
      const auto time = measure_from(handler, [&](const ThreadSchedule& schedule) {
        return program_.measure_event(handler, facts, schedule);
      });
      fmt::print("event at {}: {}\n", flow_.image().describe(flow_.address_of(handler)),
                 !time ? "does not come back to a wait"
                 : !time->problem.empty()
                     ? "no bound"
                     : fmt::format("best {} cycles, worst {} cycles", time->best, time->worst));
      if (time) all = either(all, *time);
    }
    if (!all.problem.empty()) throw support::Error(all.problem);
    remarks_.insert("Each is from one wait for events to the next, without pauses.");
    conclude(all.worst);
  }

  void conclude(int64_t worst) const {
    std::fflush(stdout);
    for (const std::string& remark : remarks_) fmt::print(stderr, "{}\n", remark);
    if (worst_with_all_threads_ > worst) {
      fmt::print(stderr,
                 "This holds with up to {} runnable threads. With --threads {} the worst is {}.\n",
                 WEFT_PERIOD, WEFT_MAX_THREADS, worst_with_all_threads_);
    }
    if (arguments_.limit && worst > *arguments_.limit) {
      fail("the limit of {} cycles can be missed by {}", *arguments_.limit,
           worst - *arguments_.limit);
    }
  }

  const TimingArguments& arguments_;
  TimedProgram program_;
  const ControlFlow& flow_;
  TimingFacts facts_;
  std::set<std::string> remarks_;
  int64_t worst_with_all_threads_ = 0;
};

}  // namespace

void report_timing(const TimingArguments& arguments) {
  const Image image = load_image(arguments.program);
  try {
    TimingReport(image, arguments).print();
  } catch (const support::Error& error) {
    fail("{}: {}", arguments.program, error.what());
  }
}

}  // namespace weft::toolchain
