#include "tools/toolchain/timing/control_flow.hpp"

#include <fmt/format.h>
#include <weft/arch.h>

#include <algorithm>

#include "tools/toolchain/image/frames.hpp"
#include "tools/toolchain/timing/paths.hpp"

namespace weft::toolchain {
namespace {

bool shuts_events_out(const isa::Instruction& instruction) {
  return instruction.opcode == isa::Opcode::Clre || clears_status(instruction, WEFT_SR_EEBLE);
}

}  // namespace

bool sets_status(const isa::Instruction& instruction, unsigned bit) {
  return instruction.opcode == isa::Opcode::Setsr && (instruction.immediate >> bit & 1) != 0;
}

bool clears_status(const isa::Instruction& instruction, unsigned bit) {
  return instruction.opcode == isa::Opcode::Clrsr && (instruction.immediate >> bit & 1) != 0;
}

bool takes_events(const isa::Instruction& instruction) {
  using enum isa::Opcode;
  const isa::Opcode opcode = instruction.opcode;
  return opcode == Waiteu || opcode == Waitet || opcode == Waitef ||
         sets_status(instruction, WEFT_SR_EEBLE);
}

ControlFlow::ControlFlow(const Image& image) : image_(image) {
  if (std::optional<FlowNotes> notes = read_flow_notes(image)) {
    notes_ = std::move(*notes);
    has_notes_ = true;
  }
  for (const auto& [address, instruction] : image.instructions()) {
    instructions_[address] = instruction;
    functions_[typed_function_at(address)].push_back(address);
  }
  find_handlers();
  rank_nodes();
  find_return_points();
  find_where_events_are_enabled();
}

const isa::Instruction* ControlFlow::instruction(FlowNode node) const {
  const auto found = instructions_.find(node);
  return found == instructions_.end() ? nullptr : &found->second;
}

const TimingMark* ControlFlow::mark(FlowNode node) const {
  return node - kFirstMark < notes_.marks.size() ? &notes_.marks[node - kFirstMark] : nullptr;
}

uint32_t ControlFlow::address_of(FlowNode node) const {
  return mark(node) != nullptr ? mark(node)->address : node;
}

std::string ControlFlow::name(FlowNode node) const {
  return fmt::format("{:#x}, {}", address_of(node), image_.describe(address_of(node)));
}

std::string ControlFlow::place(FlowNode node) const {
  const uint32_t address = address_of(node);
  const Symbol* function = image_.function_at(address);
  if (function == nullptr) return fmt::format("{:#x}", address);
  return fmt::format("{}+{:#x}", function->name, address - function->value);
}

const Symbol* ControlFlow::typed_function_at(uint32_t address) const {
  const Symbol* function = image_.function_at(address);
  return function != nullptr && function->kind == SymbolKind::Function ? function : nullptr;
}

FlowNode ControlFlow::node_at(uint32_t address, size_t marks_skipped) const {
  const auto marks = std::ranges::equal_range(notes_.marks, address, {}, &TimingMark::address);
  if (marks_skipped >= marks.size()) return address;
  return node_of_mark(marks.begin() - notes_.marks.begin() + marks_skipped);
}

std::vector<FlowNode> ControlFlow::landings(uint32_t from, uint32_t to) const {
  std::vector<FlowNode> nodes;
  for (auto landing = notes_.landings.lower_bound({from, to});
       landing != notes_.landings.end() && landing->from == from && landing->to == to; ++landing) {
    nodes.push_back(node_at(to, landing->marks_skipped));
  }
  return nodes.empty() ? std::vector{node_at(to)} : nodes;
}

std::vector<FlowNode> ControlFlow::entries(uint32_t address) const {
  return landings(FlowNotes::kByPointer, address);
}

std::vector<FlowNode> ControlFlow::pointer_targets(uint32_t address) const {
  std::vector<FlowNode> nodes;
  const auto targets = notes_.targets.find(address);
  if (targets == notes_.targets.end()) return nodes;
  for (const uint32_t target : targets->second) {
    std::ranges::copy(entries(target), std::back_inserter(nodes));
  }
  return nodes;
}

// Of any branch, jump or call. Empty if they are not known.
std::vector<FlowNode> ControlFlow::jump_targets(uint32_t address) const {
  const isa::Instruction& jump = instructions_.at(address);
  if (const auto target = isa::relative_target(jump, address)) return landings(address, *target);
  return isa::row(jump.opcode).flow == isa::Flow::TableJump ? jump_table_entries(image_, address)
                                                            : pointer_targets(address);
}

bool ControlFlow::is_unknown_jump(FlowNode node) const {
  const isa::Instruction* jump = instruction(node);
  if (jump == nullptr) return false;
  const isa::Flow flow = isa::row(jump->opcode).flow;
  if (flow == isa::Flow::IndirectJump || flow == isa::Flow::TableJump) {
    return jump_targets(node).empty();
  }
  // With its events just cleared, a thread waits only to stop.
  const isa::Instruction* before = instruction(node - 2);
  if (before != nullptr && before->opcode == isa::Opcode::Clre && takes_events(*jump)) return false;
  return flow == isa::Flow::KernelReturn ||
         (takes_events(*jump) && jump->opcode != isa::Opcode::Setsr && handlers(node).empty());
}

std::vector<ControlFlow::Way> ControlFlow::ways(FlowNode node) const {
  using enum isa::Flow;
  if (const TimingMark* here = mark(node)) {
    const TimingMark* next = mark(node + 1);
    const bool has_more = next != nullptr && next->address == here->address;
    return {{has_more ? node + 1 : here->address, Way::Kind::Next}};
  }
  std::vector<Way> result;
  const isa::Instruction* here = instruction(node);
  if (here == nullptr) return result;
  const auto add = [&](const std::vector<FlowNode>& nodes, Way::Kind kind) {
    for (const FlowNode to : nodes) result.push_back({to, kind});
  };
  const Symbol* function = typed_function_at(node);
  const isa::Flow flow = isa::row(here->opcode).flow;
  if (is_unknown_jump(node)) {
    add(functions_.at(function), Way::Kind::Jump);
    if (flow == IndirectJump) add({kReturned}, Way::Kind::Jump);
    return result;
  }
  if (takes_events(*here) || (has_events_enabled(node) && !shuts_events_out(*here))) {
    add(handlers(node), Way::Kind::Event);
  }
  if (flow == Return) add({kReturned}, Way::Kind::Jump);
  if (flow == Branch || flow == Jump || flow == TableJump || flow == IndirectJump) {
    add(jump_targets(node), Way::Kind::Jump);
  }
  const uint32_t next = node + here->size;
  const bool runs_on = flow == Next || flow == Call || flow == IndirectCall || flow == KernelCall;
  if (flow == Branch || (runs_on && !is_end_of(function, next))) {
    add({node_at(next)}, Way::Kind::Next);
  }
  return result;
}

std::vector<FlowNode> ControlFlow::successors(FlowNode node) const {
  std::vector<FlowNode> nodes;
  for (const Way& way : ways(node)) nodes.push_back(way.to);
  return nodes;
}

std::vector<FlowNode> ControlFlow::successors_without_events(FlowNode node) const {
  std::vector<FlowNode> nodes;
  for (const Way& way : ways(node)) {
    if (way.kind != Way::Kind::Event) nodes.push_back(way.to);
  }
  return nodes;
}

std::vector<FlowNode> ControlFlow::callees(FlowNode node) const {
  const isa::Instruction* call = instruction(node);
  if (call == nullptr) return {};
  const isa::Flow flow = isa::row(call->opcode).flow;
  const bool is_call = flow == isa::Flow::Call || flow == isa::Flow::IndirectCall;
  return is_call ? jump_targets(node) : std::vector<FlowNode>{};
}

std::vector<FlowNode> ControlFlow::return_points(FlowNode node) const {
  const auto found = return_points_.find(node);
  return found == return_points_.end() ? std::vector<FlowNode>{} : found->second;
}

std::vector<FlowNode> ControlFlow::handlers(FlowNode node) const {
  const auto found = handlers_.find(typed_function_at(address_of(node)));
  if (found == handlers_.end()) return {};
  return {found->second.begin(), found->second.end()};
}

std::vector<FlowNode> ControlFlow::all_handlers() const {
  std::vector<FlowNode> all;
  for (const auto& entry : handlers_) std::ranges::copy(entry.second, std::back_inserter(all));
  return all;
}

// An ordered select polls after each case that it arms. One with a default never waits.
bool ControlFlow::completes_select(FlowNode node) const {
  const isa::Instruction* poll = instruction(node);
  if (poll == nullptr || !takes_events(*poll) || handlers(node).empty()) return false;
  if (poll->opcode != isa::Opcode::Setsr) return true;
  bool is_last = false;
  reverse_postorder({node_at(node + poll->size)}, [&](FlowNode each) {
    const isa::Instruction* later = instruction(each);
    const bool starts_again = later != nullptr && later->opcode == isa::Opcode::Clre;
    is_last |= starts_again || each == node || each == kReturned;
    return later != nullptr && takes_events(*later) ? std::vector<FlowNode>{}
                                                    : successors_without_events(each);
  });
  return is_last;
}

void ControlFlow::find_handlers() {
  std::set<const Symbol*> selecting;
  for (const auto& [address, each] : instructions_) {
    if (takes_events(each)) selecting.insert(typed_function_at(address));
  }
  for (const auto& [address, each] : instructions_) {
    if (each.opcode != isa::Opcode::Setv) continue;
    for (const FlowNode handler : pointer_targets(address)) {
      const Symbol* function = typed_function_at(address_of(handler));
      const bool is_label = function == nullptr || function->value != address_of(handler);
      (is_label && selecting.contains(function) ? handlers_[function] : loose_handlers_)
          .insert(handler);
    }
  }
}

// In the order in which the code's own flow reaches them, which puts a loop's head first even if an
// analysis starts in its middle.
void ControlFlow::rank_nodes() {
  const auto unranked_successors = [&](FlowNode node) {
    std::vector<FlowNode> next = successors(node);
    std::erase_if(next, [&](FlowNode each) { return ranks_.contains(each); });
    return next;
  };
  const auto rank_from = [&](FlowNode root) {
    if (ranks_.contains(root)) return;
    for (const FlowNode node : reverse_postorder({root}, unranked_successors)) {
      ranks_.try_emplace(node, ranks_.size());
    }
  };
  for (const auto& entry : instructions_) rank_from(entry.first);
  for (size_t i = 0; i < notes_.marks.size(); ++i) rank_from(node_of_mark(i));
}

void ControlFlow::find_return_points() {
  std::map<FlowNode, std::vector<FlowNode>> after_calls;
  for (const auto& entry : instructions_) {
    for (const FlowNode callee : callees(entry.first)) {
      std::ranges::copy(successors(entry.first), std::back_inserter(after_calls[callee]));
    }
  }
  for (const auto& callee : after_calls) {
    reverse_postorder({callee.first}, [&](FlowNode node) {
      std::vector<FlowNode> next = successors(node);
      if (!next.empty() && next.back() == kReturned) {
        std::ranges::copy(callee.second, std::back_inserter(return_points_[node]));
      }
      return next;
    });
  }
}

void ControlFlow::find_where_events_are_enabled() {
  std::vector<FlowNode> starts;
  for (const auto& [address, each] : instructions_) {
    if (sets_status(each, WEFT_SR_EEBLE)) starts.push_back(node_at(address + each.size));
  }
  const std::vector<FlowNode> nodes = reverse_postorder(starts, [&](FlowNode node) {
    const isa::Instruction* here = instruction(node);
    std::vector<FlowNode> next;
    if (here != nullptr && shuts_events_out(*here)) return next;
    for (const auto& more : {successors_without_events(node), callees(node), return_points(node)}) {
      std::ranges::copy(more, std::back_inserter(next));
    }
    return next;
  });
  with_events_enabled_ = {nodes.begin(), nodes.end()};
}

}  // namespace weft::toolchain
