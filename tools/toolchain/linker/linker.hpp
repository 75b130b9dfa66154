#pragma once

#include "tools/toolchain/elf/elf_file.hpp"
#include "tools/toolchain/linker/options.hpp"
#include "tools/toolchain/object/object.hpp"

namespace weft::toolchain {

struct LinkInputs {
  std::vector<Object> objects{};
  std::vector<ArchiveMember> members{};

  // Adds an object file or an archive. A program may define again what a replaceable archive does.
  void add_file(std::string contents, const std::string& name, bool is_replaceable = false);
  // The same, but every member of an archive counts as an object.
  void add_whole_file(std::string contents, const std::string& name);
};

// The texts that LinkOptions can ask for.
struct LinkReports {
  std::string map;
  std::string dropped;
  std::string usage;
};

// Throws support::Error. A program that is too large still gets its reports.
Image link(LinkInputs inputs, const LinkOptions& options = {}, LinkReports* reports = nullptr);

}  // namespace weft::toolchain
