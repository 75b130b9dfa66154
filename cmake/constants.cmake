# weft_constants(PACKAGE HEADER)
# Makes a header of macros from an RTL package, so that each constant is written once.
function(weft_constants package header)
  set(script ${PROJECT_SOURCE_DIR}/scripts/arch_header.py)
  execute_process(COMMAND ${WEFT_PYTHON} ${script} ${PROJECT_SOURCE_DIR}/${package}
                  OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${header} CONTENT "${text}" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${package} ${script})
endfunction()

weft_constants(rtl/common/weft_arch_pkg.sv weft/arch.h)
set(WEFT_ARCH_HEADER ${PROJECT_BINARY_DIR}/generated/weft/arch.h)
