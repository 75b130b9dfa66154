// Any bytes, as an object, an archive or a program, are either refused with a message or usable.
#include "tools/toolchain/linker/linker.hpp"

#include "tools/support/error.hpp"
#include "tools/toolchain/image/backtrace.hpp"
#include "tools/toolchain/image/listing.hpp"
#include "tools/toolchain/timing/timing.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace weft::toolchain;
  const std::string contents(data, size);
  const auto link_it = [&] {
    LinkInputs inputs;
    inputs.add_file(contents, "fuzz.o");
    return link(std::move(inputs), {.required = {"main"}});
  };
  for (const bool is_program : {false, true}) {
    try {
      const Image image = is_program ? parse_image(contents, "fuzz.elf") : link_it();
      list_code(image);
      backtrace(image, WEFT_RAM_BASE + image.text_size - 2, {},
                [](uint32_t address) { return WEFT_RAM_BASE + address % 256; });
      measure_time(ControlFlow(image),
                   {.from = WEFT_RAM_BASE, .ends = {WEFT_RAM_BASE + image.text_size - 2}});
    } catch (const weft::support::Error&) {
      continue;
    }
  }
  return 0;
}
