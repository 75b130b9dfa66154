// Small .xe files, made as XMOS's tools make them but from programs that `weft cc` links.
#pragma once

#include <fmt/core.h>

#include "tests/support/workspace.hpp"
#include "tools/xe/sectors.hpp"

namespace weft::test {

inline constexpr unsigned kXs1G = 0x2731;
inline constexpr unsigned kXs1L = 0x2633;

inline std::string chip(unsigned number, unsigned jtag_id = kXs1L, std::string_view clocks = "") {
  std::string processors;
  for (unsigned core = 0; core < (jtag_id == kXs1G ? 4 : 1); ++core) {
    processors += fmt::format(R"(<Processor number="{}" numThreads="8"><MemoryController>
        <Ram base="0x10000" size="0x10000"/></MemoryController></Processor>)",
                              core);
  }
  return fmt::format(R"(<Node number="{}" jtagId="{:#x}" {}>{}</Node>)", number, jtag_id, clocks,
                     processors);
}

class XeFile {
 public:
  using Type = xe::Sector::Type;

  explicit XeFile(std::string_view chips = chip(0), const std::vector<unsigned>& jtag_chain = {0},
                  std::string_view links = "") {
    std::string chain;
    for (const unsigned number : jtag_chain) chain += fmt::format(R"(<Node id="{}"/>)", number);
    add(Type::kSystem, fmt::format("<XSystem><System><Nodes>{}</Nodes><Connections>{}</Connections>"
                                   "<JtagChain>{}</JtagChain></System></XSystem>",
                                   chips, links, chain));
  }

  XeFile& add(Type type, std::string_view data) {
    const size_t padding = -data.size() % 4;
    std::string sector = number(static_cast<unsigned>(type), 4) +
                         number(4 + data.size() + padding + 4, 8) + number(padding, 4);
    sector.append(data).append(padding, '\0');
    sectors_ += sector + number(xe::format_1_checksum(sector), 4);
    return *this;
  }

  // `node` is a place in the JTAG chain.
  XeFile& start(const std::string& elf, unsigned node = 0, unsigned core = 0,
                Type how = Type::kGoto) {
    const std::string target = number(node, 2) + number(core, 2) + number(0, 8);
    return add(Type::kElf, target + elf).add(how, target);
  }

  std::string bytes() const { return "XMOS" + number(1, 4) + sectors_ + number(0x5555, 12); }

 private:
  static std::string number(uint64_t value, size_t size) {
    std::string bytes;
    for (; bytes.size() < size; value >>= 8) bytes += static_cast<char>(value);
    return bytes;
  }

  std::string sectors_;
};

// An ELF file of C source, with start-up code that does what XMOS's does and no more.
inline std::string xmos_program(const Workspace& workspace, std::string_view source) {
  workspace.write("start.s", R"(
      .globl _start, _DoSyscall, _DoException
      _start: ldc r0, 0x1ff; shl r0, r0, 8; set sp, r0
              ldap r11, _dp; set dp, r11; ldap r11, _cp; set cp, r11
              ldap r11, handler; set kep, r11
              ldc r0, 6; setc res[r0], 8; setc res[r0], 15
              bl main
      done:   ldc r0, 7; bl _DoSyscall; clre; waiteu
      _DoSyscall: mkmsk r0, 32; retsp 0
      _DoException: clre; waiteu
              .align 128
      handler: bu _DoException)");
  workspace.write("xmos.h", R"(
      #include <xcore/chanend.h>
      #include <xcore/hwtimer.h>
      #include <xcore/port.h>
      int _DoSyscall(int call, ...);
      static inline void say(const char* text) {
        while (*text) _DoSyscall(6, 1, text++, 1);
      }
      // Of the node that the channel end is on. A write of NODE_ID gets no reply.
      static inline unsigned switch_register(int writes, unsigned number, unsigned value) {
        const chanend_t c = chanend_alloc();
        const int is_blind = writes && number == 5;
        chanend_set_dest(c, (c & 0xFF000000) | 0xC30C);
        chanend_out_control_token(c, writes ? XS1_CT_WRITEC : XS1_CT_READC);
        for (int shift = 24; shift > 0; shift -= 8) chanend_out_byte(c, is_blind ? 255 : c >> shift);
        chanend_out_byte(c, 0);
        chanend_out_byte(c, number);
        if (writes) chanend_out_word(c, value);
        chanend_out_end_token(c);
        if (!is_blind) chanend_check_control_token(c, XS1_CT_ACK);
        if (!writes) value = chanend_in_word(c);
        if (!is_blind) chanend_check_end_token(c);
        chanend_free(c);
        return value;
      })");
  return workspace.read(workspace.compile("app.c", "#include \"xmos.h\"\n" + std::string(source),
                                          {"-O1", "-g", "-nostdlib", "start.s"}));
}

}  // namespace weft::test
