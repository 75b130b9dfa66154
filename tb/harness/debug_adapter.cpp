#include "tb/harness/debug_adapter.hpp"

#include <algorithm>
#include <utility>

#include "sw/runtime/include/weft/syscall_numbers.h"
#include "tb/harness/clock.hpp"
#include "tools/support/error.hpp"

namespace weft::harness {
namespace {

constexpr uint32_t kNoAddress = UINT32_MAX;
constexpr Picoseconds kSecond = 1'000'000'000'000;

uint32_t address_of(const toolchain::Image& image, std::string_view name) {
  const toolchain::Symbol* symbol = image.find_symbol(name);
  return symbol != nullptr ? symbol->value : kNoAddress;
}

}  // namespace

class DebugAdapter::Core final : public model::Observer, public xe::Memory {
 public:
  // Where a thread has made the engine stop.
  enum class Place { kSystemCall, kException, kMonitor };
  struct Stop {
    Place place;
    unsigned thread;
  };

  Core(Engine& engine, unsigned core_index, uint32_t ram_bytes)
      : index(core_index), engine_(engine), monitor_(ram_bytes) {}

  bool retired(uint64_t cycle, const model::Retirement& retirement) override {
    const uint32_t pc = retirement.pc;
    const bool is_done = retirement.kind == model::RetireKind::Done;
    // A lone `retsp` traps if the caller has no use for a return address.
    if ((is_done || !can_return_) && pc == system_call_)
      stop = {Place::kSystemCall, retirement.thread};
    if (is_done && pc == monitor_.address() && next_program != nullptr) {
      stop = {Place::kMonitor, retirement.thread};
    }
    if (pc == exception_) stop = {Place::kException, retirement.thread};
    const bool is_shown = is_in_last_stage && observer != nullptr && !monitor_.holds(pc);
    return (!is_shown || observer->retired(cycle, retirement)) && !stop;
  }

  bool read(uint32_t address, std::span<uint8_t> bytes) override {
    return engine_.read(index, address, bytes);
  }
  bool write(uint32_t address, std::span<const uint8_t> bytes) override {
    return engine_.write(index, address, bytes);
  }

  // Its bytes must be in RAM.
  void take_charge_of(const xe::Program& loaded) {
    program = &loaded;
    has_said_done = false;
    system_call_ = address_of(loaded.image, "_DoSyscall");
    exception_ = address_of(loaded.image, "_DoException");
    // A lone `retsp` leaves no room for a branch, but is enough for a call that does not return.
    const auto first = loaded.image.instruction_at(system_call_);
    can_return_ = first && first->opcode != isa::Opcode::Retsp;
    if (!can_return_) return;
    write(monitor_.address(), monitor_.code());
    write(system_call_, monitor_.branch_from(system_call_));
  }

  void start_next_program() {
    const xe::Program& next = *std::exchange(next_program, nullptr);
    std::vector<uint8_t> bytes = next.image.bytes;
    bytes.resize(next.image.memory_size);
    write(WEFT_RAM_BASE, bytes);
    take_charge_of(next);
    write_word(monitor_.next(), next.entry);
  }

  void hold() {
    require_monitor();
    write_word(monitor_.next(), monitor_.address());
  }

  void resume(const model::Thread& thread, uint32_t result) {
    require_monitor();
    write_word(monitor_.r0_of(thread.number), result);
    write_word(monitor_.r11_of(thread.number), thread.r[11]);
    write_word(monitor_.next(), 0);
  }

  bool can_return() const { return can_return_; }

  const unsigned index;
  const xe::Program* program = nullptr;
  const xe::Program* next_program = nullptr;  // to start as soon as that is safe
  model::Observer* observer = nullptr;
  bool is_in_last_stage = false;
  bool has_said_done = false;
  std::optional<Stop> stop;

 private:
  void write_word(uint32_t address, uint32_t word) {
    write(address, {reinterpret_cast<const uint8_t*>(&word), sizeof word});
  }

  void require_monitor() {
    if (!can_return_) {
      support::fail("core {}: _DoSyscall needs two instructions for a call to return", index);
    }
    std::vector<uint8_t> code(monitor_.code().size());
    read(monitor_.address(), code);
    if (!std::ranges::equal(code, monitor_.code())) {
      support::fail("core {} has overwritten the last {} bytes of RAM, which system calls need",
                    index, xe::Monitor::kBytes);
    }
  }

  Engine& engine_;
  xe::Monitor monitor_;
  uint32_t system_call_ = kNoAddress;
  uint32_t exception_ = kNoAddress;
  bool can_return_ = false;
};

DebugAdapter::DebugAdapter(std::vector<xe::Stage> stages, const system::System& system,
                           Engine& engine, xe::SystemCalls calls)
    : stages_(std::move(stages)),
      system_(system),
      engine_(engine),
      calls_(std::move(calls)),
      cores_not_done_(stages_.front().size()) {
  for (const system::CoreLocation& at : system.cores()) {
    const unsigned index = cores_.size();
    Core& core = *cores_.emplace_back(
        std::make_unique<Core>(engine, index, system.nodes[at.node].hardware.ram_bytes[at.core]));
    // The application goes in too, so that a debugger can show its data before the run.
    engine.load(index, stages_.back().at(index).image);
    engine.load(index, stages_.front().at(index).image);
    core.take_charge_of(stages_.front().at(index));
    core.is_in_last_stage = stages_.size() == 1;
    engine.attach(index, core);
  }
}

DebugAdapter::~DebugAdapter() = default;

void DebugAdapter::attach(unsigned core, model::Observer& observer) {
  cores_[core]->observer = &observer;
}

const toolchain::Image& DebugAdapter::image(unsigned core) const {
  const bool has_run = engine_.cycle() > 0;
  return (has_run ? *cores_[core]->program : stages_.back().at(core)).image;
}

std::optional<host::Farewell> DebugAdapter::serve() {
  for (const auto& core : cores_) {
    const std::optional<Core::Stop> stop = std::exchange(core->stop, std::nullopt);
    if (!stop || farewell_) continue;
    model::Thread thread = engine_.thread(core->index, stop->thread);
    thread.number = stop->thread;
    switch (stop->place) {
      case Core::Place::kSystemCall:
        serve_call(*core, thread);
        break;
      case Core::Place::kException:
        farewell_ = {core->index, 0,
                     host::Trap{thread.number, thread.et, thread.ed, thread.spc,
                                thread.r[WEFT_REG_SP], thread.r[WEFT_REG_LR]}};
        break;
      case Core::Place::kMonitor:
        core->start_next_program();
        core->is_in_last_stage = stage_ + 1 == stages_.size();
        break;
    }
  }
  return farewell_;
}

void DebugAdapter::serve_call(Core& core, const model::Thread& thread) {
  const auto& r = thread.r;
  if (r[0] == WEFT_SYSCALL_EXIT) {
    farewell_ = {core.index, static_cast<int>(r[1] & 0xFF), {}};
  } else if (r[0] == WEFT_SYSCALL_DONE) {
    if (!core.is_in_last_stage) {
      core.hold();
    } else if (core.can_return()) {
      core.resume(thread, 0);
    }
    take_done(core);
  } else {
    const uint32_t seconds = time_of(system_.nodes[0], engine_.cycle()) / kSecond;
    const auto result = calls_.serve({r[0], r[1], r[2], r[3]}, core, seconds);
    if (!result) {
      support::fail("core {} made system call {}, which weft does not have, from {}", core.index,
                    r[0], core.program->image.describe(r[WEFT_REG_LR]));
    }
    core.resume(thread, *result);
  }
}

void DebugAdapter::take_done(Core& core) {
  if (std::exchange(core.has_said_done, true) || --cores_not_done_ > 0) return;
  if (core.is_in_last_stage) {
    farewell_ = {core.index, 0, {}};
    return;
  }
  const xe::Stage& stage = stages_[++stage_];
  cores_not_done_ = stage.size();
  for (const auto& [index, program] : stage) cores_[index]->next_program = &program;
}

}  // namespace weft::harness
