find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(weft-random EXCLUDE_FROM_ALL ${sources})
target_link_libraries(weft-random PRIVATE weft_random weft_harness nlohmann_json::nlohmann_json)
add_dependencies(weft-random weft)
add_dependencies(tests weft-random)

# Only systems whose nodes are built anyway.
add_test(NAME "random programs agree in lock step"
         COMMAND weft-random --cycles 20000 --system ${CMAKE_CURRENT_SOURCE_DIR}/systems/full.toml
                 --system ${CMAKE_CURRENT_SOURCE_DIR}/systems/pair.toml 1 2 3 4 5 6 7 8 14)
set_tests_properties("random programs agree in lock step" PROPERTIES TIMEOUT 900)

add_test(NAME "random programs with floating point agree in lock step"
         COMMAND weft-random --cycles 20000 --system ${CMAKE_CURRENT_SOURCE_DIR}/systems/float.toml 1 2 3 4 5 6)
set_tests_properties("random programs with floating point agree in lock step" PROPERTIES TIMEOUT 900)

# Programs in which no threads race for a resource.
add_test(NAME "timed and paced threads take the same cycles on the model and the RTL"
         COMMAND weft-random --timing --cycles 15000 --system ${CMAKE_CURRENT_SOURCE_DIR}/systems/full.toml
                 2 3 5 7 8 10 11 13 14 15)

# Seeds that once ended in a mismatch.
add_test(NAME "getts reads the last cycle's timestamp, and inshr on a port that peeks shifts by its width"
         COMMAND weft-random --cycles 30000 --system ${CMAKE_CURRENT_SOURCE_DIR}/systems/full.toml 9018 9024)
add_test(NAME "a port keeps its reader through a void attempt to take an event"
         COMMAND weft-random --cycles 100000 --system ${CMAKE_CURRENT_SOURCE_DIR}/systems/full.toml 160)
add_test(NAME "a thread keeps its place on a port that is reset"
         COMMAND weft-random --cycles 100000 --system ${CMAKE_CURRENT_SOURCE_DIR}/systems/pair.toml 271)
add_test(NAME "a wire that rises in a closer counts as an illegal pattern"
         COMMAND weft-random --cycles 4000 --system ${CMAKE_CURRENT_SOURCE_DIR}/systems/rough.toml 112)
