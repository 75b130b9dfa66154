# Each C, C++ or assembly file below is one test; run_program.py describes their header.
file(GLOB_RECURSE programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c *.cc *.S)
list(FILTER programs EXCLUDE REGEX "^sweeps/")
foreach(program IN LISTS programs)
  add_test(NAME "programs: ${program}"
           COMMAND ${WEFT_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/run_program.py --weft $<TARGET_FILE:weft>
                   ${CMAKE_CURRENT_SOURCE_DIR}/${program})
  set_tests_properties("programs: ${program}" PROPERTIES TIMEOUT 900)
endforeach()
