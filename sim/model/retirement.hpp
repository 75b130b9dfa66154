#pragma once

#include <cstdint>

namespace weft::model {

// In the order of the RTL's retire_kind_e.
enum class RetireKind : uint8_t { None, Done, Paused, Trap, Event, Interrupt, Halted };

struct RegisterWrite {
  bool valid = false;
  uint8_t thread = 0;
  uint8_t number = 0;
  uint32_t value = 0;
};

struct Store {
  uint8_t bytes = 0;     // byte lanes written; none when there is no store
  uint32_t address = 0;  // of the first byte
  uint32_t data = 0;     // in its lanes

  bool operator==(const Store&) const = default;
};

// What one instruction did, or the event or interrupt that was taken in its place.
struct Retirement {
  RetireKind kind = RetireKind::None;
  uint8_t thread = 0;
  uint32_t pc = 0;
  RegisterWrite first;
  RegisterWrite second;  // If both name one register, this is the value it keeps.
  Store store;
  uint32_t sr = 0;  // afterwards
  uint8_t trap_type = 0;
  uint32_t ed = 0;  // the new ED of a trap, event or interrupt

  // Known to the model alone.
  uint32_t next_pc = 0;
  uint8_t load_size = 0;  // in bytes; 0 when there is no load
  uint32_t load_address = 0;

  // The write that decides what a register of some thread holds, or null if there is none.
  const RegisterWrite* write_of(unsigned number) const {
    if (second.valid && second.number == number) return &second;
    return first.valid && first.number == number ? &first : nullptr;
  }
};

}  // namespace weft::model
