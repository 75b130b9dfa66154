find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(weft-random EXCLUDE_FROM_ALL ${sources})
target_link_libraries(weft-random PRIVATE weft_programs weft_harness nlohmann_json::nlohmann_json)
add_dependencies(weft-random weft)
add_dependencies(tests weft-random)
