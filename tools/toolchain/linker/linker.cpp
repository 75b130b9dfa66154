#include "tools/toolchain/linker/linker.hpp"

#include <algorithm>

#include "tools/toolchain/linker/emitter.hpp"
#include "tools/toolchain/linker/flow_writer.hpp"
#include "tools/toolchain/linker/information.hpp"
#include "tools/toolchain/linker/map.hpp"
#include "tools/toolchain/linker/stack_sizes.hpp"
#include "tools/toolchain/linker/window.hpp"
#include "tools/toolchain/object/object_file.hpp"

namespace weft::toolchain {
namespace {

constexpr size_t kMaxUndefinedShown = 20;
// The heap keeps clear of this much. Recursion counts once, so that it never asks for a bound.
constexpr const char* kMainStackSymbol = "__weft_main_stack_words";

// What main is sure to need.
struct MainStack {
  int64_t bytes = 0;
  std::vector<MapWriter::Part> frames{};
};

void check_defined(const Program& program, const Liveness& live, const Layout& layout,
                   const LinkOptions& options) {
  std::vector<std::string> errors;
  auto undefined = live.undefined;
  std::stable_sort(undefined.begin(), undefined.end(), [](const auto& left, const auto& right) {
    return std::pair(left.where.file, left.where.line) <
           std::pair(right.where.file, right.where.line);
  });
  for (const auto& [index, where] : undefined) {
    const ObjectSymbol& symbol = program.symbols[index];
    const bool is_required =
        std::count(options.required.begin(), options.required.end(), symbol.name) != 0;
    if (layout.provided.contains(symbol.name) ||
        (symbol.binding == Binding::Weak && !is_required)) {
      continue;
    }
    // The start-up code's call would be no help in finding a missing main.
    const bool has_place = !is_required && symbol.name != "main";
    errors.push_back(fmt::format("{}: undefined symbol '{}'",
                                 has_place ? program.describe(where) : options.output_name,
                                 demangle(symbol.name)));
  }
  if (errors.empty()) return;
  std::string message = errors[0];
  for (size_t i = 1; i < std::min(errors.size(), kMaxUndefinedShown); ++i)
    message += "\n" + errors[i];
  if (errors.size() > kMaxUndefinedShown) {
    message += fmt::format("\nand {} more", errors.size() - kMaxUndefinedShown);
  }
  throw support::Error(message);
}

void check_fits(const Program& program, const Liveness& live, const Layout& layout,
                const MainStack& stack, const LinkOptions& options) {
  const int64_t code = layout.area_end(Area::Code) - WEFT_RAM_BASE;
  const int64_t data = layout.area_end(Area::Zeroed) - layout.area_end(Area::Code);
  const int64_t excess = code + data + stack.bytes - options.ram_bytes;
  if (excess <= 0) return;
  support::fail(
      "{}: the program is {} bytes too large for {} bytes of RAM: code {}, data {}{}; its largest "
      "parts are {}",
      options.output_name, excess, options.ram_bytes, code, data,
      stack.bytes == 0 ? "" : fmt::format(", stack {}", stack.bytes),
      MapWriter(program, live, layout).largest_parts(stack.frames));
}

void check_window(const Program& program, const Layout& layout) {
  if (layout.window_end() == layout.window_start()) return;
  if (layout.window_end() > UINT32_MAX) {
    support::fail("{}: the variables in the Wishbone window go past the last address",
                  program.name);
  }
  if (!program.symbols[program.find_global(kWindowLoader)].is_defined()) {
    support::fail("{}: variables in the Wishbone window need the runtime", program.name);
  }
}

LinkReports make_reports(const Program& program, const Liveness& live, const Layout& layout,
                         int64_t stack_bytes, const LinkOptions& options) {
  const auto writer = [&] { return MapWriter(program, live, layout); };
  return {options.map_file.empty() ? "" : writer().map(options.ram_bytes, stack_bytes),
          options.prints_dropped ? writer().dropped() : "",
          options.prints_usage ? writer().usage(options.ram_bytes, stack_bytes) : ""};
}

// Sets the stack sizes that the code asks for.
MainStack size_stacks(const Program& program, const Liveness& live, Layout& layout,
                      const Image& image) {
  const SymbolIndex main = program.find_global("main");
  if (main == kNone && layout.stack_words.empty()) return {};
  StackSizes sizes({program, live, layout, image});
  for (auto& [function, words] : layout.stack_words) {
    const StackSizes::Need need = sizes.of(function);
    if (!need.problem.empty()) {
      support::fail("{}: cannot size the stack of '{}': {}", program.name,
                    demangle(program.symbols[function].name), need.problem);
    }
    words = need.words;
  }
  if (main == kNone) return {};
  const int64_t certain = sizes.of_direct_calls(main).words;
  const SymbolIndex heap_reserve = program.find_global(kMainStackSymbol);
  if (heap_reserve != kNone && live.symbols[heap_reserve]) {
    layout.provided[kMainStackSymbol] = {std::max(certain, sizes.of(main).words)};
  }
  MainStack stack{4 * certain};
  for (const auto& [function, words] : sizes.deepest_chain(main)) {
    if (words > 0)
      stack.frames.push_back({"the stack frame of " + image.describe(function), 4 * words});
  }
  return stack;
}

// A core starts at the bottom of RAM. If the entry will not be there, a jump to it has to be.
Liveness find_live_with_entry(Program& program, const LinkOptions& options) {
  Liveness live = find_live(program, options);
  if (program.entry == kNone) return live;
  const ObjectSymbol& entry = program.symbols[program.entry];
  bool is_first = entry.section != kNone && entry.offset == 0 &&
                  program.sections[entry.section].area == Area::Code;
  for (uint32_t i = 0; is_first && i < entry.section; ++i) {
    is_first = !(live.sections[i] && program.leads(i) && !program.sections[i].bytes.empty());
  }
  if (is_first) return live;
  program.add_jump_to_entry();
  return find_live(program, options);
}

void strip(Image& image, const LinkOptions& options) {
  if (!options.strips_dwarf && !options.strips_symbols) return;
  image.lines.clear();
  std::erase_if(image.information,
                [](const auto& section) { return section.first.starts_with(".debug"); });
  if (!options.strips_symbols) return;
  // The simulator reads the runtime's state by these names, and `weft timing` its threads' classes.
  std::erase_if(image.symbols, [](const Symbol& symbol) {
    return !symbol.name.starts_with("__weft") && symbol.name != "_end" && symbol.name != kSetPace &&
           symbol.name != kSetJump;
  });
}

}  // namespace

void LinkInputs::add_file(std::string contents, const std::string& name, bool is_replaceable) {
  if (!is_archive(contents)) {
    objects.push_back(parse_object(read_elf(std::move(contents), name, ET_REL), name));
    return;
  }
  for (ArchiveMember& member : read_archive(std::move(contents), name)) {
    member.is_replaceable = is_replaceable;
    members.push_back(std::move(member));
  }
}

void LinkInputs::add_whole_file(std::string contents, const std::string& name) {
  if (!is_archive(contents)) return add_file(std::move(contents), name);
  for (ArchiveMember& member : read_archive(std::move(contents), name)) {
    add_file(std::move(member.contents), member.name);
  }
}

Image link(LinkInputs inputs, const LinkOptions& options, LinkReports* reports) {
  Program program = merge_objects(std::move(inputs.objects), std::move(inputs.members), options);
  const Liveness live = find_live_with_entry(program, options);
  Layout layout(program, live, options);
  layout.provided[kMainStackSymbol] = {0};
  check_defined(program, live, layout, options);
  layout.relax();
  const auto report_and_check_size = [&](const MainStack& stack) {
    if (reports != nullptr) *reports = make_reports(program, live, layout, stack.bytes, options);
    check_fits(program, live, layout, stack, options);
  };
  report_and_check_size({});
  check_window(program, layout);
  // Stacks are measured on finished code, and their sizes then change that code's layout.
  const MainStack main_stack =
      size_stacks(program, live, layout, emit_image(program, live, layout, FlagRule::None));
  layout.relax();
  report_and_check_size(main_stack);
  Image image = emit_image(program, live, layout, options.flags);
  add_information(image, program, live, layout);
  image.information.erase(kMarkSection);
  if (options.notes_flow) {
    image.information[kFlowSection] =
        serialize_flow_notes(write_flow_notes({program, live, layout, image}));
  }
  strip(image, options);
  return image;
}

}  // namespace weft::toolchain
