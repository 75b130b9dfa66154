#include "tools/xe/monitor.hpp"

#include <fmt/core.h>

#include "sw/runtime/include/weft/syscall_numbers.h"
#include "tools/toolchain/driver/compile.hpp"

namespace weft::xe {
namespace {

toolchain::Image assemble_start(const std::string& code) {
  return toolchain::assemble_program(".globl _start\n_start:\n" + code, toolchain::FlagRule::None);
}

const toolchain::Image& monitor_image() {
  static const toolchain::Image image = assemble_start(R"(
        ldap r11, next
        ldw r11, r11[0]
        bf r11, resume
        bau r11
      resume:
        get r11, id
        add r0, r11, r11
        ldap r11, registers
        ldaw r11, r11[r0]
        ldw r0, r11[0]
        ldw r11, r11[1]
        retsp 0
        .align 4
      next:
        .word 0
      registers:
        .word 0)");
  return image;
}

// Writes a register of the node's own switch from channel end 0, which is in r0.
std::string write_register(unsigned number, unsigned value, unsigned node_id, unsigned id_after) {
  return fmt::format(R"(
      ldc r1, {node_id}; shl r1, r1, 16; ldc r2, {control_port}; or r1, r1, r2; setd res[r0], r1
      ldc r1, {command}; outct res[r0], r1
      ldc r1, {id_after}; shr r2, r1, 8; outt res[r0], r2; outt res[r0], r1
      ldc r1, 0; outt res[r0], r1
      outt res[r0], r1; ldc r1, {number}; outt res[r0], r1
      ldc r1, {value}; out res[r0], r1; outct res[r0], {end}
      chkct res[r0], {ack}; chkct res[r0], {end}
      )",
                     fmt::arg("node_id", node_id), fmt::arg("id_after", id_after),
                     fmt::arg("control_port", WEFT_CT_SSCTRL << 8 | WEFT_TYPE_CONFIG),
                     fmt::arg("command", WEFT_CT_WRITEC), fmt::arg("number", number),
                     fmt::arg("value", value), fmt::arg("ack", WEFT_CT_ACK),
                     fmt::arg("end", WEFT_CT_END));
}

// If the call returns, the thread ends.
std::string say_done() {
  return fmt::format(
      "ldc r0, {}\nbl _DoSyscall\nfreet\n.globl _DoSyscall\n_DoSyscall: nop; retsp 0\n",
      WEFT_SYSCALL_DONE);
}

}  // namespace

Monitor::Monitor(uint32_t ram_bytes)
    : address_(WEFT_RAM_BASE + ram_bytes - kBytes),
      next_(address_ + monitor_image().find_symbol("next")->value - WEFT_RAM_BASE) {}

std::span<const uint8_t> Monitor::code() const {
  return std::span(monitor_image().bytes).first(next_ - address_);
}

std::vector<uint8_t> Monitor::branch_from(uint32_t source) const {
  const uint32_t encoding = isa::encode({.opcode = isa::Opcode::Brfu,
                                         .size = kBranchBytes,
                                         .immediate = (address_ - source - kBranchBytes) / 2});
  const auto* bytes = reinterpret_cast<const uint8_t*>(&encoding);
  return {bytes, bytes + kBranchBytes};
}

void complete_stages(Executable& executable) {
  // A file that prepares its nodes expects them to have no number yet.
  const bool numbers_its_nodes = executable.stages.size() > 1;
  const Program only_done{assemble_start(say_done())};
  Stage first;
  for (const system::CoreLocation& at : executable.chips.system.cores()) {
    const unsigned index = first.size();
    executable.stages.back().try_emplace(index, only_done);
    first[index] = only_done;
    if (at.core != 0) continue;
    std::string code = fmt::format("getr r0, {}", WEFT_TYPE_CHANEND);
    code += write_register(WEFT_SWITCH_REF_DIVIDER, executable.chips.reference_dividers[at.node],
                           at.core_id, at.core_id);
    if (numbers_its_nodes) code += write_register(WEFT_SWITCH_NODE_ID, 0, at.core_id, 0);
    first[index] = {assemble_start(code + "freer res[r0]\n" + say_done())};
  }
  executable.stages.insert(executable.stages.begin(), std::move(first));
}

}  // namespace weft::xe
