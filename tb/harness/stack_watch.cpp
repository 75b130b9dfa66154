#include "tb/harness/stack_watch.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tb/harness/report/inspect.hpp"

namespace weft::harness {
namespace {

constexpr uint32_t kStackWord = 4;

bool is_move(const isa::Instruction& instruction) {
  return instruction.opcode == isa::Opcode::Addi && instruction.immediate == 0;
}

// Reads a function's code backwards from an instruction.
class ProducerSearch {
 public:
  ProducerSearch(const toolchain::Image& image, const toolchain::Frames& frames, uint32_t pc)
      : image_(image), frames_(frames), at_(frames.states.lower_bound(pc)) {}

  // Moves to the instruction that made the value of a register, and returns it.
  std::optional<isa::Instruction> find(unsigned number) {
    while (at_ != frames_.states.begin()) {
      const auto instruction = image_.instruction_at((--at_)->first);
      if (!instruction || (isa::registers_written(*instruction) >> number & 1) == 0) continue;
      if (!is_move(*instruction)) return instruction;
      number = instruction->b;
    }
    return std::nullopt;
  }

  bool holds_sp(unsigned number) const {
    const auto producer = ProducerSearch(*this).find(number);
    return producer && producer->opcode == isa::Opcode::Ldawsp;
  }

 private:
  const toolchain::Image& image_;
  const toolchain::Frames& frames_;
  std::map<uint32_t, toolchain::FrameState>::const_iterator at_;
};

}  // namespace

StackWatch::StackWatch(const Simulation& simulation, unsigned core, std::atomic<bool>& alarm)
    : simulation_(simulation),
      core_(core),
      alarm_(alarm),
      image_(simulation.image(core)),
      data_end_(WEFT_RAM_BASE + image_.memory_size),
      ram_end_(WEFT_RAM_BASE +
               simulation.node_of(core).hardware.ram_bytes[simulation.cores()[core].core]) {
  if (const auto* word = image_.find_symbol("__weft_heap_top")) heap_top_word_ = word->value;
  if (const auto* word = image_.find_symbol("__malloc_sbrk_start")) first_block_word_ = word->value;
  if (const auto* function = image_.find_symbol("__weft_declare_stack")) {
    declaring_code_ = {function->value, function->value + function->size};
  }
}

bool StackWatch::retired(uint64_t, const model::Retirement& retirement) {
  const model::RegisterWrite* write = retirement.write_of(WEFT_REG_SP);
  if (write == nullptr || overflow_) return true;
  const uint32_t sp = write->value;
  if (write->thread != retirement.thread) {
    start_thread(write->thread, sp, retirement.thread);
  } else if (declaring_code_.contains(retirement.pc)) {
    declare(simulation_.engine().thread(core_, retirement.thread));
  } else {
    const std::string fault = follow(retirement, sp) ? find_fault(retirement.thread, sp) : "";
    if (!fault.empty()) report(retirement, sp, fault);
    set_floor(retirement.thread, sp);
  }
  return !overflow_;
}

void StackWatch::declare(const model::Thread& caller) {
  const uint32_t low = caller.r[0];
  const uint32_t high = caller.r[1];
  std::erase_if(declared_, [&](const auto& old) { return old.first >= low && old.second <= high; });
  if (low <= high) declared_[high] = low;
}

void StackWatch::start_thread(unsigned number, uint32_t sp, unsigned parent) {
  Stack home = find_stack(sp);
  const uint32_t parent_sp = simulation_.engine().thread(core_, parent).r[WEFT_REG_SP];
  if (home.kind != Stack::Kind::kDeclared && parent_sp < sp && threads_[parent].current.holds(sp)) {
    home = {Stack::Kind::kOther, parent_sp + kStackWord};
  }
  home.high = sp;
  threads_[number] = {home, home, {}, {}};
  for (unsigned other = 0; other < simulation_.node_of(core_).hardware.threads; ++other) {
    set_floor(other,
              other == number ? sp : simulation_.engine().thread(core_, other).r[WEFT_REG_SP]);
  }
}

bool StackWatch::follow(const model::Retirement& retirement, uint32_t sp) {
  using enum isa::Opcode;
  Watched& thread = threads_[retirement.thread];
  const auto move_to = [&](uint32_t address) {
    if (thread.current.kind == Stack::Kind::kDeclared && thread.current.holds(address)) return;
    const bool is_home = thread.home.holds(address) && !declared_.contains(address);
    thread.current = is_home ? thread.home : find_stack(address);
    thread.neighbour.reset();
  };
  const auto instruction = image_.instruction_at(retirement.pc).value_or(isa::Instruction{});
  const uint32_t earlier_sp = sp + kStackWord * instruction.immediate;
  switch (instruction.opcode) {
    case Entsp:
    case Extsp:
      if (!thread.current.holds(earlier_sp)) move_to(earlier_sp);
      return true;
    case Kentsp:
      move_to(earlier_sp);
      if (thread.kernel_low && thread.kernel_low <= earlier_sp &&
          thread.current.holds(*thread.kernel_low)) {
        thread.current = {Stack::Kind::kKernel, *thread.kernel_low, earlier_sp};
      }
      return true;
    case Setsp:
      if (is_allocation(retirement.pc, instruction.a)) return true;
      break;
    case Krestsp:
      // The wrapper makes its kernel stack the top of its own frame.
      if (!function_name(image_, retirement.pc).starts_with("__weft_permitted_")) break;
      thread.kernel_low = sp + kStackWord;
      return true;
    case Retsp:
    case Ldawsp:
      if (thread.current.holds(sp)) return false;
      break;
    default:
      break;
  }
  move_to(sp);
  return false;
}

// Whether the operand of the `set sp` at `pc` is sp less a size. The compiler may have kept sp in
// memory on the way, but then the function has a frame pointer.
bool StackWatch::is_allocation(uint32_t pc, unsigned operand) {
  using enum isa::Opcode;
  const toolchain::FrameState* state = frames_.state_at(pc);
  if (state == nullptr) return false;
  ProducerSearch search(image_, frames_.of_function(image_.function_at(pc)->value), pc);
  const auto producer = search.find(operand);
  if (!producer) return false;
  switch (producer->opcode) {
    case Sub:
      return state->frame_pointer_depth || search.holds_sp(producer->b);
    case Add:
      return search.holds_sp(producer->b) || search.holds_sp(producer->c);
    case Subi:
    case Ldawb:
    case Ldawbi:
      return search.holds_sp(producer->b);
    default:
      return false;
  }
}

StackWatch::Stack StackWatch::find_stack(uint32_t sp) {
  // Memory in the heap or in a frame is soon used for something else, so its declaration holds
  // once.
  if (const auto found = declared_.lower_bound(sp); found != declared_.end()) {
    const Stack stack{Stack::Kind::kDeclared, found->second, found->first};
    if (stack.high < data_end_ && stack.holds(sp)) return stack;
    if (stack.high == sp) {
      declared_.erase(found);
      return stack;
    }
  }
  if (sp < WEFT_RAM_BASE + image_.text_size || sp > ram_end_) return {};
  if (sp <= data_end_) return find_in_data(sp);
  if (sp < heap_end()) return find_in_heap(sp);
  return {Stack::Kind::kMain, data_end_, ram_end_};
}

// An empty stack may have sp just past its end, so the word under sp decides.
StackWatch::Stack StackWatch::find_in_data(uint32_t sp) const {
  uint32_t low = WEFT_RAM_BASE + image_.text_size;
  for (const toolchain::Symbol& symbol : image_.symbols) {
    if (symbol.value >= sp) break;
    if (symbol.kind != toolchain::SymbolKind::Object || symbol.size == 0) continue;
    const uint32_t end = symbol.value + symbol.size;
    if (sp <= end) return {Stack::Kind::kObject, symbol.value, end};
    low = std::max(low, end);
  }
  return {Stack::Kind::kOther, low, sp};
}

// malloc's blocks follow each other, and each starts with its size. They are trusted only if they
// lead exactly to the top of the heap, since a program may also call sbrk itself.
StackWatch::Stack StackWatch::find_in_heap(uint32_t sp) const {
  const Stack whole{Stack::Kind::kOther, data_end_, heap_end()};
  Stack found = whole;
  uint32_t block = simulation_.read_word(core_, first_block_word_).value_or(0);
  while (block + kStackWord < whole.high) {
    const uint32_t size = simulation_.read_word(core_, block).value_or(0);
    if (size == 0 || size > whole.high - block) return whole;
    if (sp > block && sp <= block + size) {
      found = {Stack::Kind::kObject, block + kStackWord, block + size};
    }
    block += size;
  }
  return block + kStackWord == whole.high ? found : whole;
}

// After the guard word that the runtime keeps on top of the heap.
uint32_t StackWatch::heap_end() const {
  const uint32_t top = simulation_.read_word(core_, heap_top_word_).value_or(0);
  return top >= data_end_ && top < ram_end_ ? top + kStackWord : data_end_;
}

void StackWatch::set_floor(unsigned number, uint32_t sp) {
  Watched& thread = threads_[number];
  uint32_t floor = thread.current.low;
  thread.neighbour.reset();
  for (unsigned other = 0; other < threads_.size(); ++other) {
    const Stack& home = threads_[other].home;
    if (other == number || home.high < floor || home.high >= sp) continue;
    if (home.kind == Stack::Kind::kUnknown || thread.current.kind == Stack::Kind::kUnknown)
      continue;
    floor = home.high + kStackWord;
    thread.neighbour = other;
  }
  floors[number] = {floor, thread.current.kind == Stack::Kind::kMain ? heap_top_word_ : 0};
}

std::string StackWatch::find_fault(unsigned number, uint32_t sp) {
  const Stack& stack = threads_[number].current;
  if (stack.kind == Stack::Kind::kUnknown) return "";
  // An enormous size takes sp round past address 0.
  const bool has_wrapped = sp > std::max(stack.high, ram_end_);
  if (stack.kind == Stack::Kind::kMain && (has_wrapped || sp < heap_end())) {
    return fmt::format("its stack has run into the data and the heap, which end at {:#010x}",
                       heap_end());
  }
  if (has_wrapped || sp < stack.low) {
    if (stack.kind == Stack::Kind::kOther) {
      return fmt::format("its stack has run into other data, which ends at {:#010x}", stack.low);
    }
    const bool is_object = stack.kind == Stack::Kind::kObject;
    return fmt::format("it has left its {}stack, the {} bytes at {:#010x}",
                       stack.kind == Stack::Kind::kKernel ? "kernel " : "",
                       stack.high - stack.low + (is_object ? 0 : kStackWord), stack.low);
  }
  for (auto other = threads_[number].neighbour; other && sp <= threads_[*other].home.high;
       other = threads_[number].neighbour) {
    Stack& home = threads_[*other].home;
    const uint32_t top = home.high;
    if (!is_live(simulation_, core_, *other)) {
      home = {};
    } else if (simulation_.engine().thread(core_, *other).r[WEFT_REG_SP] < top) {
      return fmt::format("its stack has run into that of thread {}, at {:#010x}", *other, top);
    }
    set_floor(number, top);
  }
  return "";
}

void StackWatch::report(const model::Retirement& retirement, uint32_t sp,
                        const std::string& fault) {
  // A program may have loaded another over itself, of which nothing is known.
  const auto instruction = instruction_at(simulation_, core_, retirement.pc);
  if (!instruction || instruction != image_.instruction_at(retirement.pc)) return;
  model::Thread thread = simulation_.engine().thread(core_, retirement.thread);
  thread.pc = retirement.pc + instruction->size;
  thread.r[WEFT_REG_SP] = sp;
  alarm_ = true;
  overflow_ = {
      core_, retirement.thread,
      fmt::format("weft: stack overflow on {}: {}\n    {:#010x}: {} takes sp to {:#010x}\n{}",
                  thread_name(simulation_, core_, retirement.thread), fault, retirement.pc,
                  isa::disassemble(*instruction), sp,
                  describe_backtrace(simulation_, core_, thread))};
}

}  // namespace weft::harness
