// What is known of the registers on one way through the code, without running it.
#pragma once

#include "tools/toolchain/timing/control_flow.hpp"

namespace weft::toolchain {

inline constexpr isa::RegisterSet kArgumentSet = 0xF;

class RegisterValues {
 public:
  // Knows nothing.
  RegisterValues() = default;
  // Knows no number, but will follow how far each register moves, as a pointer does in a loop.
  static RegisterValues relative();

  std::optional<uint32_t> number(unsigned index) const;
  void set_number(unsigned index, std::optional<uint32_t> number);

  // A call is taken to keep the registers that the calling convention says it does.
  void execute(const isa::Instruction& instruction);
  // False if the values rule that way out. Ask before execute().
  bool allows(const isa::Instruction& instruction, ControlFlow::Way::Kind way) const;
  RegisterValues with_numbers_of(const RegisterValues& other, isa::RegisterSet registers) const;
  // Keeps only what also holds in `other`. Returns whether that lost anything.
  bool join(const RegisterValues& other);

  auto operator<=>(const RegisterValues&) const = default;

 private:
  // What register `base` held at the start, plus `offset`.
  struct Word {
    static constexpr uint8_t kZero = isa::kRegisters;
    static constexpr uint8_t kUnknown = kZero + 1;

    uint8_t base = kUnknown;
    uint32_t offset = 0;

    auto operator<=>(const Word&) const = default;
  };

  static Word sum(Word first, Word second);
  static Word difference(Word first, Word second);
  Word result_of(const isa::Instruction& instruction) const;
  std::optional<uint32_t> number_from(const isa::Instruction& instruction) const;

  std::array<Word, isa::kRegisters> words_{};
};

// What holds before each node, however its function is called.
std::map<FlowNode, RegisterValues> find_constant_values(const ControlFlow& flow);

}  // namespace weft::toolchain
