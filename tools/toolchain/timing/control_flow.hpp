// Where execution can go from each instruction and each mark of a program.
#pragma once

#include "tools/toolchain/image/flow_notes.hpp"

namespace weft::toolchain {

// The address of an instruction, or a higher number that stands for a mark.
using FlowNode = uint32_t;

// The two ways out of a function's graph.
inline constexpr FlowNode kArrived = UINT32_MAX;
inline constexpr FlowNode kReturned = UINT32_MAX - 1;

class ControlFlow {
 public:
  struct Way {
    enum class Kind : uint8_t { Next, Jump, Event };

    FlowNode to;
    Kind kind;
  };

  explicit ControlFlow(const Image& image);

  const Image& image() const { return image_; }
  const FlowNotes& notes() const { return notes_; }
  bool has_notes() const { return has_notes_; }

  const std::map<uint32_t, isa::Instruction>& instructions() const { return instructions_; }
  // Each is null for a node of the other kind.
  const isa::Instruction* instruction(FlowNode node) const;
  const TimingMark* mark(FlowNode node) const;
  static FlowNode node_of_mark(size_t index) { return kFirstMark + index; }
  bool contains(FlowNode node) const {
    return instruction(node) != nullptr || mark(node) != nullptr;
  }
  uint32_t address_of(FlowNode node) const;

  // Null for all code that has only labels, where a computed jump could lead to any of them.
  const Symbol* typed_function_at(uint32_t address) const;

  // Within a function: a call is followed by what comes after it.
  std::vector<Way> ways(FlowNode node) const;
  std::vector<FlowNode> successors(FlowNode node) const;
  std::vector<FlowNode> successors_without_events(FlowNode node) const;
  // Empty also for a call through a pointer that leads to nothing known.
  std::vector<FlowNode> callees(FlowNode node) const;
  // Where a return can go on, in every caller.
  std::vector<FlowNode> return_points(FlowNode node) const;
  // Such a jump has ways to all of its function.
  bool is_unknown_jump(FlowNode node) const;
  // Where an address in a register enters the code.
  std::vector<FlowNode> entries(uint32_t address) const;

  // Where events enter the function that holds the node. Empty unless that function takes events.
  std::vector<FlowNode> handlers(FlowNode node) const;
  std::vector<FlowNode> all_handlers() const;
  // The other places that resources can be given, such as the handlers of interrupts.
  const std::set<FlowNode>& loose_handlers() const { return loose_handlers_; }
  // Whether the node can run after a `setsr` has let events in, and before they are shut out again.
  bool has_events_enabled(FlowNode node) const { return with_events_enabled_.contains(node); }
  // Whether every event of a select is armed by this point: it is the wait, or the last poll.
  bool completes_select(FlowNode node) const;

  // Of a loop's nodes, the one of least rank is its head.
  size_t rank(FlowNode node) const { return ranks_.at(node); }

  // For messages, and as the options of `weft timing` take it.
  std::string name(FlowNode node) const;
  std::string place(FlowNode node) const;

 private:
  static constexpr FlowNode kFirstMark = 1U << 31;

  FlowNode node_at(uint32_t address, size_t marks_skipped = 0) const;
  std::vector<FlowNode> landings(uint32_t from, uint32_t to) const;
  std::vector<FlowNode> pointer_targets(uint32_t address) const;
  std::vector<FlowNode> jump_targets(uint32_t address) const;
  void find_handlers();
  void rank_nodes();
  void find_return_points();
  void find_where_events_are_enabled();

  const Image& image_;
  FlowNotes notes_;
  bool has_notes_ = false;
  std::map<uint32_t, isa::Instruction> instructions_;
  std::map<const Symbol*, std::vector<uint32_t>> functions_;  // the instructions of each
  std::map<const Symbol*, std::set<FlowNode>> handlers_;
  std::set<FlowNode> loose_handlers_;
  std::set<FlowNode> with_events_enabled_;
  std::map<FlowNode, std::vector<FlowNode>> return_points_;
  std::map<FlowNode, size_t> ranks_;
};

// Whether it is a `setsr`, or a `clrsr`, of this bit of the status register.
bool sets_status(const isa::Instruction& instruction, unsigned bit);
bool clears_status(const isa::Instruction& instruction, unsigned bit);
// Whether it waits for events, or polls for them.
bool takes_events(const isa::Instruction& instruction);

}  // namespace weft::toolchain
