# <weft/trace.hpp> gives C++ the layout of the RTL's trace packages.
file(GLOB_RECURSE packages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rtl/*_pkg.sv)
set(script ${PROJECT_SOURCE_DIR}/scripts/trace_header.py)

execute_process(COMMAND ${WEFT_PYTHON} ${script} ${packages}
                OUTPUT_VARIABLE header COMMAND_ERROR_IS_FATAL ANY)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/weft/trace.hpp CONTENT "${header}" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${packages} ${script})
