# The example is built as a user would build it: by FuseSoC, from a directory of its own.
cmake_path(REPLACE_FILENAME WEFT_PYTHON fusesoc OUTPUT_VARIABLE fusesoc)
set(elsewhere ${CMAKE_CURRENT_BINARY_DIR}/elsewhere)
file(MAKE_DIRECTORY ${elsewhere})

add_test(NAME "fusesoc: the example with no core runs" WORKING_DIRECTORY ${elsewhere}
         COMMAND ${fusesoc} --cores-root ${PROJECT_SOURCE_DIR}/rtl --cores-root ${CMAKE_CURRENT_SOURCE_DIR}
                 run --target sim weft:weft:axis_example)
set_tests_properties("fusesoc: the example with no core runs" PROPERTIES TIMEOUT 900
                     PASS_REGULAR_EXPRESSION "channel 7: HELLO OVER FIVE WIRES")

add_test(NAME "fusesoc: the core files match the file lists"
         COMMAND ${WEFT_PYTHON} ${PROJECT_SOURCE_DIR}/scripts/fusesoc_cores.py --check)
