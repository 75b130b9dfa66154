#include "tools/toolchain/driver/link_time.hpp"

#include <algorithm>

#include "tools/toolchain/ir/whole_program.hpp"

namespace weft::toolchain {
namespace {

const Section* ir_section_of(const Object& object) {
  const auto found = std::ranges::find(object.sections, kIrSection, &Section::name);
  return found == object.sections.end() ? nullptr : &*found;
}

bool holds_ir(const Object& object) { return ir_section_of(object) != nullptr; }

// A name such as f.nstackwords stands for f.
std::set<std::string> names_outside_ir(const LinkInputs& inputs, const LinkOptions& options) {
  std::set<std::string> names(options.required.begin(), options.required.end());
  names.insert(options.entry);
  const auto add = [&](const std::string& name) { names.insert(name.substr(0, name.find('.'))); };
  for (const Object& object : inputs.objects) {
    if (holds_ir(object)) continue;
    for (const ObjectSymbol& symbol : object.symbols) {
      if (symbol.binding != Binding::Local || !symbol.is_defined()) add(symbol.name);
    }
  }
  for (const ArchiveMember& member : inputs.members) {
    for (const ElfSymbol& symbol : read_elf(member.contents, member.name, ET_REL).symbols) {
      if (symbol.binding != STB_LOCAL) add(symbol.name);
    }
  }
  return names;
}

}  // namespace

void attach_ir(Object& object, const std::string& ir) {
  if (!can_merge(IrModule(ir))) return;
  object.sections.push_back({kIrSection, Area::Information, false, 1, {ir.begin(), ir.end()}});
}

void optimize_whole_program(LinkInputs& inputs, const LinkOptions& options, const Clang& clang,
                            const std::function<Object(const std::string& ir)>& compile) {
  // Each of these asks the linker to see the definitions as they were written.
  if (!options.wrapped.empty() || options.allows_duplicates || !options.drops_unused) return;
  std::vector<std::string> modules;
  for (const Object& object : inputs.objects) {
    if (const Section* ir = ir_section_of(object))
      modules.emplace_back(ir->bytes.begin(), ir->bytes.end());
  }
  if (modules.empty()) return;
  IrModule whole(clang.merge(modules));
  internalize(whole, names_outside_ir(inputs, options));
  *std::ranges::find_if(inputs.objects, holds_ir) = compile(clang.optimize(whole.print()));
  std::erase_if(inputs.objects, holds_ir);
}

}  // namespace weft::toolchain
