#include "tools/host/ending.hpp"

#include <fmt/core.h>
#include <weft/arch.h>

namespace weft::host {

std::string trap_name(uint32_t type) {
  switch (type) {
    case WEFT_ET_LINK_ERROR:
      return "LINK_ERROR";
    case WEFT_ET_ILLEGAL_PC:
      return "ILLEGAL_PC";
    case WEFT_ET_ILLEGAL_INSTRUCTION:
      return "ILLEGAL_INSTRUCTION";
    case WEFT_ET_ILLEGAL_RESOURCE:
      return "ILLEGAL_RESOURCE";
    case WEFT_ET_LOAD_STORE:
      return "LOAD_STORE";
    case WEFT_ET_ILLEGAL_PS:
      return "ILLEGAL_PS";
    case WEFT_ET_ARITHMETIC:
      return "ARITHMETIC";
    case WEFT_ET_ECALL:
      return "ECALL";
    case WEFT_ET_RESOURCE_DEP:
      return "RESOURCE_DEP";
    case WEFT_ET_KCALL:
      return "KCALL";
    default:
      return fmt::format("type {}", type);
  }
}

}  // namespace weft::host
