// The program of each core of a system.
#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "tools/host/start_block.hpp"
#include "tools/system/system.hpp"
#include "tools/toolchain/image/image.hpp"

namespace weft::host {

class Programs {
 public:
  Programs() = default;
  // `common` is for the cores to which the system gives none. Every core's `argv` is the name of
  // its program's file, and then `arguments`.
  Programs(const system::System& system, const std::filesystem::path& common,
           const std::vector<std::string>& arguments = {}, bool is_simulation = false);

  const toolchain::Image& image(unsigned core) const { return cores_[core].file->second; }
  unsigned cores_with_runtime() const;
  // The first values of its variables in the Wishbone window.
  std::string_view wishbone_values(unsigned core) const;

  // With the core's start block, ready to be put in RAM or sent to the boot loader. Both fail if
  // the program does not fit.
  toolchain::Image for_ram(unsigned core) const;
  std::vector<uint8_t> for_boot(unsigned core) const;

 private:
  using Files = std::map<std::filesystem::path, toolchain::Image>;
  struct Core {
    Files::const_iterator file;
    StartBlock block;
    bool is_loaded;  // by the host, and not by another core
  };

  void require_room(unsigned core, size_t stored_bytes) const;

  Files files_;
  std::vector<Core> cores_;
};

// Whether the PAUSE at an address is the one by which the runtime lets its messages pass a stream.
bool is_runtimes_pause(const toolchain::Image& image, uint32_t address);

}  // namespace weft::host
