#include "tools/toolchain/timing/report.hpp"

#include <charconv>

#include "tools/support/error.hpp"
#include "tools/toolchain/timing/timing.hpp"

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

TimingQuery make_query(const Image& image, const TimingArguments& arguments) {
  TimingQuery query{find_place(image, arguments.from)};
  if (!arguments.to.empty()) query.to = find_place(image, arguments.to);
  query.fixed_slots = arguments.fixed_slots;
  query.threads = arguments.threads.value_or(query.fixed_slots ? WEFT_MAX_THREADS : WEFT_PERIOD);
  for (const std::string& text : arguments.bounds) {
    const auto [place, range] = split(text, "=");
    const auto [first, second] = split(range, "..");
    const bool has_least = first != range;
    const auto least = has_least ? parse_count(first) : 0;
    const auto most = parse_count(has_least ? second : first);
    if (!least || !most || *least > *most) {
      fail("--bound takes PLACE=MOST or PLACE=LEAST..MOST, not '{}'", text);
    }
    query.bounds[find_place(image, place)] = {*least, *most};
  }
  for (const std::string& text : arguments.waits) {
    const auto [place, count] = split(text, "=");
    const auto cycles = parse_count(count);
    if (!cycles) fail("--wait takes PLACE=CYCLES or all=CYCLES, not '{}'", text);
    if (place == "all") {
      query.other_waits = *cycles;
    } else {
      query.waits[find_place(image, place)] = *cycles;
    }
  }
  return query;
}

void report(const Image& image, const TimingArguments& arguments) {
  TimingQuery query = make_query(image, arguments);
  const Duration time = measure_time(image, query);
  fmt::print("best: {} cycles\nworst: {} cycles\n", time.best, time.worst);
  if (!arguments.threads && !query.fixed_slots) {
    query.threads = WEFT_MAX_THREADS;
    fmt::print(stderr,
               "This holds with up to {} runnable threads. With --threads {} the worst is {}.\n",
               WEFT_PERIOD, query.threads, measure_time(image, query).worst);
  }
  if (arguments.limit && time.worst > *arguments.limit) {
    fail("the limit of {} cycles can be missed by {}", *arguments.limit,
         time.worst - *arguments.limit);
  }
}

}  // namespace

void report_timing(const TimingArguments& arguments) {
  const Image image = load_image(arguments.program);
  try {
    report(image, arguments);
  } catch (const support::Error& error) {
    fail("{}: {}", arguments.program, error.what());
  }
}

}  // namespace weft::toolchain
