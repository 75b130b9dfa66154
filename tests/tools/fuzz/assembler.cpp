// Any text is either refused with a message, or gives an object that survives being stored.
#include "tools/toolchain/assembler/assembler.hpp"

#include <cstdlib>

#include "tools/support/error.hpp"
#include "tools/toolchain/linker/linker.hpp"
#include "tools/toolchain/object/object_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace weft::toolchain;
  LinkInputs inputs;
  try {
    inputs.objects.push_back(assemble({data, size}, "fuzz.s", {.keeps_lines = true}));
  } catch (const weft::support::Error&) {
    return 0;
  }
  LinkInputs stored;
  stored.add_file(serialize_object(inputs.objects[0]), "fuzz.o");
  Image image;
  try {
    image = link(std::move(inputs));
  } catch (const weft::support::Error&) {
    return 0;
  }
  const Image reloaded = parse_image(serialize_image(link(std::move(stored))), "fuzz.elf");
  if (reloaded.bytes != image.bytes || reloaded.flags != image.flags) std::abort();
  return 0;
}
