find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(weft-random EXCLUDE_FROM_ALL ${sources})
target_link_libraries(weft-random PRIVATE weft_random weft_harness nlohmann_json::nlohmann_json)
add_dependencies(weft-random weft)
add_dependencies(tests weft-random)

# Only systems whose nodes are built anyway.
add_test(NAME "random programs agree in lock step"
         COMMAND weft-random --cycles 20000 --system ${CMAKE_CURRENT_SOURCE_DIR}/systems/full.toml
                 --system ${CMAKE_CURRENT_SOURCE_DIR}/systems/rough.toml
                 --system ${CMAKE_CURRENT_SOURCE_DIR}/systems/pair.toml 1 2 3 4 5 6 7 8 9 10 11 12 13 14)
set_tests_properties("random programs agree in lock step" PROPERTIES TIMEOUT 900)

add_test(NAME "random programs with floating point agree in lock step"
         COMMAND weft-random --cycles 20000 --system ${CMAKE_CURRENT_SOURCE_DIR}/systems/float.toml 1 2 3 4 5 6)
set_tests_properties("random programs with floating point agree in lock step" PROPERTIES TIMEOUT 900)

add_test(NAME "timed and paced threads take the same cycles on the model and the RTL"
         COMMAND weft-random --timing --cycles 15000 --system ${CMAKE_CURRENT_SOURCE_DIR}/systems/full.toml
                 --system single 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20)
