#include "tb/checkers/core/compare.hpp"

#include <fmt/core.h>

#include "tb/checkers/core/core_checker.hpp"

namespace weft::checkers {
namespace {

[[noreturn]] void differ(std::string_view what, std::string_view rtl, std::string_view model) {
  throw Mismatch(fmt::format("{}: RTL {}, model {}", what, rtl, model));
}

std::string hex_word(uint32_t value) { return fmt::format("{:#010x}", value); }

std::string outcome_text(const model::Retirement& retirement) {
  switch (retirement.kind) {
    case model::RetireKind::Done:
      return "completed";
    case model::RetireKind::Paused:
      return "paused";
    case model::RetireKind::Event:
    case model::RetireKind::Interrupt:
      return fmt::format("took an {} with ED {:#x}",
                         retirement.kind == model::RetireKind::Event ? "event" : "interrupt",
                         retirement.ed);
    default:
      return fmt::format("{} with ET {} and ED {:#x}",
                         retirement.kind == model::RetireKind::Trap ? "trapped" : "halted",
                         retirement.trap_type, retirement.ed);
  }
}

bool same_outcome(const model::Retirement& rtl, const model::Retirement& model) {
  if (rtl.kind != model.kind) return false;
  if (model.kind == model::RetireKind::Done || model.kind == model::RetireKind::Paused) return true;
  return rtl.ed == model.ed && (model.trap_type == 0 || rtl.trap_type == model.trap_type);
}

bool same_register(const model::RegisterWrite& one, const model::RegisterWrite& other) {
  return one.valid && other.valid && one.thread == other.thread && one.number == other.number;
}

std::string register_text(const model::RegisterWrite& write, unsigned thread) {
  return fmt::format("write to {}{}", isa::register_name(write.number),
                     write.thread == thread ? "" : fmt::format(" of thread {}", write.thread));
}

// The RTL may also write a register with the value that it already has.
void compare_writes(const model::Retirement& rtl, const model::Retirement& model,
                    const model::Resources& after) {
  const auto kept = [&](const model::RegisterWrite& write) {
    return after.threads[write.thread].r[write.number];
  };
  for (const model::RegisterWrite* write : {&rtl.first, &rtl.second}) {
    const bool overwritten = write == &rtl.first && same_register(rtl.first, rtl.second);
    if (write->valid && !overwritten && write->value != kept(*write)) {
      differ(register_text(*write, rtl.thread), hex_word(write->value), hex_word(kept(*write)));
    }
  }
  for (const model::RegisterWrite* write : {&model.first, &model.second}) {
    if (write->valid && !same_register(*write, rtl.first) && !same_register(*write, rtl.second)) {
      differ(register_text(*write, rtl.thread), "none", hex_word(kept(*write)));
    }
  }
}

std::string store_text(const model::Store& store) {
  if (store.bytes == 0) return "none";
  return fmt::format("{:#010x} in lanes {:04b} at {:#x}", store.data, store.bytes, store.address);
}

std::string transfer_text(const model::Transfer& transfer) {
  if (transfer.route == model::Route::Closed) return "none";
  const std::string tokens = !transfer.moved ? "nothing"
                             : transfer.is_word
                                 ? hex_word(transfer.data)
                                 : to_string(protocol::Token::from_bits(transfer.data));
  const std::string target = transfer.route == model::Route::Local
                                 ? fmt::format("channel end {}", transfer.receiver)
                             : transfer.route == model::Route::Fabric ? "the fabric"
                                                                      : "nowhere";
  return fmt::format("{} to {}{}", tokens, target, transfer.opened ? " on a new route" : "");
}

// Clears the fields that mean nothing, given the others.
model::Transfer normalised(model::Transfer transfer) {
  if (transfer.route != model::Route::Local) transfer.receiver = 0;
  transfer.is_word &= transfer.moved;
  if (!transfer.is_word)
    transfer.data = transfer.moved ? protocol::Token::from_bits(transfer.data).bits() : 0;
  return transfer.moved || transfer.opened ? transfer : model::Transfer{};
}

model::RegisterWrite write_from_trace(const trace::core::RegisterWrite& write) {
  return {write.valid(), static_cast<uint8_t>(write.thread()), static_cast<uint8_t>(write.number()),
          write.value()};
}

}  // namespace

model::Retirement from_trace(const trace::core::Retire& retire) {
  model::Retirement result;
  result.kind = static_cast<model::RetireKind>(retire.kind());
  result.thread = retire.thread();
  result.pc = retire.pc();
  result.first = write_from_trace(retire.first());
  result.second = write_from_trace(retire.second());
  if (const auto store = retire.store(); store.bytes() != 0) {
    uint32_t mask = 0;
    for (unsigned lane = 0; lane < 4; ++lane)
      mask |= (store.bytes() >> lane & 1) * 0xFF << 8 * lane;
    result.store = {static_cast<uint8_t>(store.bytes()), store.address(), store.data() & mask};
  }
  result.sr = retire.sr();
  result.trap_type = retire.trap_type();
  result.ed = retire.ed();
  return result;
}

void compare_retirements(const model::Retirement& rtl, const model::Retirement& model,
                         const model::Resources& after) {
  if (rtl.pc != model.pc) differ("pc", hex_word(rtl.pc), hex_word(model.pc));
  if (!same_outcome(rtl, model)) differ("outcome", outcome_text(rtl), outcome_text(model));
  compare_writes(rtl, model, after);
  if (rtl.store != model.store) differ("store", store_text(rtl.store), store_text(model.store));
  if (rtl.sr != model.sr) differ("sr", hex_word(rtl.sr), hex_word(model.sr));
}

void compare_transfers(const trace::channel::ChanendTrace& rtl, const model::Transfer& model) {
  model::Transfer seen;
  if (!rtl.from_link()) {
    seen = normalised({static_cast<model::Route>(rtl.route()), static_cast<uint8_t>(rtl.channel()),
                       rtl.opened(), rtl.moved(), rtl.is_word(), rtl.data()});
  }
  // Whether the fabric had a way for the packet is checked with the fabric.
  if (seen.route == model::Route::Junk && model.route == model::Route::Fabric)
    seen.route = model::Route::Fabric;
  if (seen != normalised(model)) differ("tokens", transfer_text(seen), transfer_text(model));
}

}  // namespace weft::checkers
