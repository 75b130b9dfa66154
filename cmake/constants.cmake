# <weft/arch.h> is made from the RTL's package, so each constant is written once.
set(arch_package ${PROJECT_SOURCE_DIR}/rtl/common/weft_arch_pkg.sv)
set(arch_script ${PROJECT_SOURCE_DIR}/scripts/arch_header.py)
set(WEFT_ARCH_HEADER ${PROJECT_BINARY_DIR}/generated/weft/arch.h)

execute_process(COMMAND ${WEFT_PYTHON} ${arch_script} ${arch_package}
                OUTPUT_VARIABLE arch_header COMMAND_ERROR_IS_FATAL ANY)
file(CONFIGURE OUTPUT ${WEFT_ARCH_HEADER} CONTENT "${arch_header}" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${arch_package} ${arch_script})
