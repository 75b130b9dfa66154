# Each C file here compares a part of the C library with the host's; see sweep.h.
file(GLOB sweeps CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
foreach(sweep IN LISTS sweeps)
  add_test(NAME "sweeps: ${sweep}"
           COMMAND ${WEFT_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/sweep.py --weft $<TARGET_FILE:weft>
                   --compiler ${CMAKE_CXX_COMPILER} ${CMAKE_CURRENT_SOURCE_DIR}/${sweep})
endforeach()
