// Stops a run at the first instruction that takes a thread out of its stack.
//
// Only an instruction that makes a stack grow can do that: entsp, extsp, kentsp, or the `set sp` of
// an alloca. Any other change of sp is a move to another stack, whose extent is then looked up.
// Where that is not known exactly, the floor is the highest address that is sure not to be in it.
#pragma once

#include <map>

#include "sim/model/config.hpp"
#include "sim/model/surroundings.hpp"
#include "tb/harness/simulation.hpp"
#include "tools/toolchain/image/frames.hpp"

namespace weft::harness {

class StackWatch final : public model::StackObserver {
 public:
  // For a program that has the runtime, since another may use sp as it likes. It sets `alarm`,
  // which all cores share, when it has found an overflow.
  StackWatch(const Simulation& simulation, unsigned core, std::atomic<bool>& alarm);

  bool retired(uint64_t cycle, const model::Retirement& retirement) override;
  const std::optional<StackOverflow>& overflow() const { return overflow_; }

 private:
  struct Stack {
    enum class Kind {
      kUnknown,
      kMain,      // above the heap
      kDeclared,  // by stack_base()
      kKernel,    // of INTERRUPT_PERMITTED
      kObject,    // somewhere in a variable, or in a block from malloc
      kOther      // somewhere in the heap, in a frame, or between variables
    };

    Kind kind = Kind::kUnknown;
    uint32_t low = 0;  // the lowest and the highest value of sp
    uint32_t high = 0;

    bool holds(uint32_t sp) const { return kind != Kind::kUnknown && sp >= low && sp <= high; }
  };

  struct Watched {
    Stack home;  // on which the thread was started
    Stack current;
    std::optional<unsigned> neighbour;  // a thread whose home lies in the way, below sp
    std::optional<uint32_t> kernel_low;
  };

  void declare(const model::Thread& caller);
  void start_thread(unsigned number, uint32_t sp, unsigned parent);
  // Returns whether the instruction made the stack grow.
  bool follow(const model::Retirement& retirement, uint32_t sp);
  bool is_allocation(uint32_t pc, unsigned operand);
  Stack find_stack(uint32_t sp);
  Stack find_in_data(uint32_t sp) const;
  Stack find_in_heap(uint32_t sp) const;
  void set_floor(unsigned number, uint32_t sp);
  uint32_t heap_end() const;
  // How the thread has left its stack, or nothing if it has not.
  std::string find_fault(unsigned number, uint32_t sp);
  void report(const model::Retirement& retirement, uint32_t sp, const std::string& fault);

  const Simulation& simulation_;
  unsigned core_;
  std::atomic<bool>& alarm_;
  const toolchain::Image& image_;
  toolchain::FrameCache frames_{image_};
  uint32_t data_end_;
  uint32_t ram_end_;
  uint32_t heap_top_word_ = 0;
  uint32_t first_block_word_ = 0;
  toolchain::AddressRange declaring_code_;
  std::map<uint32_t, uint32_t> declared_;  // the lowest word of each stack, by its highest
  std::array<Watched, model::kMaxThreads> threads_{};
  std::optional<StackOverflow> overflow_;
};

}  // namespace weft::harness
