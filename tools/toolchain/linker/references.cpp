#include "tools/toolchain/linker/references.hpp"

#include <algorithm>

namespace weft::toolchain {
namespace {

// The start-up code takes addresses only to start threads and to set the trap vector.
constexpr std::string_view kStartSection = ".text.start";

class ReferenceFinder {
 public:
  explicit ReferenceFinder(const LinkedCode& code) : code_(code), program_(code.program) {}

  References find() {
    for (const ObjectSymbol& symbol : program_.symbols) {
      const bool is_table = symbol.name.starts_with("_ZTV") || symbol.name.starts_with("_ZTC");
      if (is_table && symbol.section != kNone && program_.sections[symbol.section].is_unit) {
        virtual_tables_.insert(symbol.section);
      }
    }
    // A chain of objects may run either way through memory.
    std::vector<const Layout::Placement*> candidates;
    for (const Layout::Placement& placement : code_.layout.placements()) {
      if (can_follow(placement.section)) candidates.push_back(&placement);
    }
    while (std::erase_if(candidates, [&](const auto* each) { return choose(*each); }) != 0) {
      std::ranges::reverse(candidates);
    }
    for (const Layout::Placement& placement : code_.layout.placements()) scan(placement);
    return std::move(found_);
  }

 private:
  // All of an array of constructors or destructors is one object. Sections have lower numbers.
  Place place_of_array(Area area) const {
    return kObjectPlace + program_.sections.size() + static_cast<size_t>(area);
  }

  Place place_of(uint32_t section) const {
    const Area area = program_.sections[section].area;
    return is_function_array(area) ? place_of_array(area) : kObjectPlace + section;
  }

  // Only a unit has a known end, and in a section of the user's one unit may lead to the next.
  bool can_follow(uint32_t index) const {
    const Section& section = program_.sections[index];
    return is_function_array(section.area) ||
           (section.is_unit && section.area != Area::Code && is_standard_section(section.name) &&
            !virtual_tables_.contains(index));
  }

  // Returns whether the object is now followed.
  bool choose(const Layout::Placement& placement) {
    const Section& section = program_.sections[placement.section];
    const bool is_variable =
        section.area != Area::Constants && placement.end - placement.address == 4;
    const bool is_chosen =
        is_variable || std::ranges::any_of(section.fixups, [&](const Fixup& fixup) {
          return !named_by(fixup.value).places.empty();
        });
    if (is_chosen) found_.objects.try_emplace(place_of(placement.section), Pointers{0});
    return is_chosen;
  }

  Pointers named_by(const Expression& expression) const {
    Pointers pointers{0};
    std::set<SymbolIndex> seen;
    for (std::vector<Term> pending = expression; !pending.empty();) {
      const Term term = pending.back();
      pending.pop_back();
      if (term.operation != Operation::Symbol || !seen.insert(term.operand).second) continue;
      const Expression& definition = program_.symbols[term.operand].value;
      pending.insert(pending.end(), definition.begin(), definition.end());
      if (definition.empty()) pointers.include(named_by(term.operand));
    }
    return pointers;
  }

  Pointers named_by(SymbolIndex index) const {
    const ObjectSymbol& symbol = program_.symbols[index];
    if (const auto address = code_.code_address(index)) return {0, {*address}};
    if (virtual_tables_.contains(symbol.section)) {
      return {Pointers::kOtherData | Pointers::kComputed};
    }
    Place place = symbol.section == kNone ? kNone : place_of(symbol.section);
    for (const Area area : {Area::PreinitArray, Area::InitArray, Area::FiniArray}) {
      const auto [start, end] = area_symbols(area);
      if (symbol.name != start && symbol.name != end) continue;
      place = place_of_array(area);
      if (!found_.objects.contains(place)) return {0};  // it is empty
    }
    return found_.objects.contains(place) ? Pointers{0, {place}} : Pointers{Pointers::kOtherData};
  }

  void scan(const Layout::Placement& placement) {
    const Section& section = program_.sections[placement.section];
    if (section.name == kStartSection) return;
    if (virtual_tables_.contains(placement.section)) return scan_virtual_table(placement);
    const auto object = found_.objects.find(place_of(placement.section));
    int64_t thread_entry = 0;
    for (size_t i = 0; i < section.fixups.size(); ++i) {
      const Fixup& fixup = section.fixups[i];
      const int64_t address = placement.slots[i].address;
      if (fixup.kind == FixupKind::ThreadEntry) thread_entry = address;
      if (!(is_operand(fixup.kind) || is_data(fixup.kind)) || is_branch_operand(section, fixup)) {
        continue;
      }
      Pointers pointers = named_by(fixup.value);
      const bool starts_thread = is_operand(fixup.kind) && address == thread_entry;
      for (const Place place : pointers.places) {
        if (place < kObjectPlace)
          (starts_thread ? found_.thread_entries : found_.taken).insert(place);
      }
      if (is_data(fixup.kind)) {
        pointers.traits &= ~Pointers::kComputed;
        (object == found_.objects.end() ? found_.escaped : object->second).include(pointers);
      } else if (!starts_thread) {
        found_.operands.emplace(address, std::move(pointers));
      }
    }
  }

  // An object points just after some word of the table that is not a function.
  void scan_virtual_table(const Layout::Placement& placement) {
    const Section& section = program_.sections[placement.section];
    std::map<int64_t, Place> functions;
    for (size_t i = 0; i < section.fixups.size(); ++i) {
      for (const Place place : named_by(section.fixups[i].value).places) {
        if (place < kObjectPlace) functions[placement.slots[i].address] = place;
      }
    }
    constexpr int64_t kHeaderBytes = 8;  // the offset to the whole object, and its type
    for (int64_t start = placement.address + kHeaderBytes; start < placement.end; start += 4) {
      if (functions.contains(start - 4) || functions.contains(start - kHeaderBytes)) continue;
      for (auto entry = functions.lower_bound(start); entry != functions.end(); ++entry) {
        found_.virtual_slots[entry->second] |= virtual_slot((entry->first - start) / 4);
        found_.taken.insert(entry->second);
      }
    }
  }

  const LinkedCode& code_;
  const Program& program_;
  std::set<uint32_t> virtual_tables_;  // sections
  References found_;
};

}  // namespace

bool is_branch_operand(const Section& section, const Fixup& fixup) {
  if (!is_operand(fixup.kind)) return fixup.kind == FixupKind::JumpTable;
  const auto instruction = isa::decode(std::span(section.bytes).subspan(fixup.offset));
  return isa::directions(instruction->opcode) &&
         isa::row(instruction->opcode).flow != isa::Flow::Next;
}

bool Pointers::include(const Pointers& other) {
  const bool has_new_places = !std::ranges::includes(places, other.places);
  const bool is_new = has_new_places || (other.traits & ~traits) != 0 ||
                      (other.virtual_slots & ~virtual_slots) != 0;
  if (has_new_places) {
    std::vector<Place> both;
    std::ranges::set_union(places, other.places, std::back_inserter(both));
    places = std::move(both);
  }
  traits |= other.traits;
  virtual_slots |= other.virtual_slots;
  return is_new;
}

References find_references(const LinkedCode& code) { return ReferenceFinder(code).find(); }

}  // namespace weft::toolchain
