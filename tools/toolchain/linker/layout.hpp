#pragma once

#include <map>

#include "tools/toolchain/linker/evaluator.hpp"
#include "tools/toolchain/linker/liveness.hpp"

namespace weft::toolchain {

// The symbols that the linker defines at the start and at the end of an area that is loaded.
std::pair<const char*, const char*> area_symbols(Area area);

// Gives every section and fixup an address, and every instruction its shortest length.
class Layout {
 public:
  struct Slot {
    int64_t address = 0;
    int64_t size = 0;
  };

  struct Placement {
    uint32_t section;
    int64_t address = 0;
    int64_t end = 0;
    std::vector<Slot> slots{};  // one for each fixup
  };

  // An instruction with the opcode that its operand calls for, and the field that it needs.
  struct Operand {
    isa::Instruction instruction;
    int64_t field = 0;
    bool is_aligned = true;
  };

  Layout(const Program& program, const Liveness& live, const LinkOptions& options);
  Layout(const Layout&) = delete;
  Layout& operator=(const Layout&) = delete;

  // Symbols that no object defines, but the linker does.
  std::unordered_map<std::string, Value> provided;
  // For each function whose stack size is asked for. Call relax() after a change.
  std::map<SymbolIndex, int64_t> stack_words;

  void relax();

  // The live sections, in ascending order.
  const std::vector<Placement>& placements() const { return placements_; }
  int64_t area_end(Area area) const { return area_ends_[static_cast<size_t>(area)]; }
  // Of the variables in the Wishbone window.
  int64_t window_start() const { return window_start_; }
  int64_t window_end() const { return window_end_; }
  Evaluator& evaluator() { return evaluator_; }
  // The value of a label, or of a symbol that no object defines.
  Value address_of(SymbolIndex symbol) const;

  Operand resolve(isa::Instruction instruction, Value value, int64_t address) const;
  Operand resolve(const Section& section, const Fixup& fixup, const Slot& slot);
  // Whether entry `index` of a table at `address` has to go by way of a long branch.
  bool is_far_entry(int64_t address, size_t index, Value target) const;

 private:
  void order_sections();
  void assign_addresses();
  int64_t place(Placement& placement, int64_t address);
  bool resize_slots(bool assume_far);
  int64_t needed_size(const Section& section, const Fixup& fixup, const Slot& slot,
                      bool assume_far);

  const Program& program_;
  const Liveness& live_;
  Evaluator evaluator_;
  std::vector<Placement> placements_;
  std::vector<uint32_t>
      placement_of_;  // for a dropped section, the last live one before it, or kNone
  std::array<int64_t, kLoadedAreas> area_ends_{};
  int64_t window_start_;
  int64_t window_end_ = 0;
};

}  // namespace weft::toolchain
