file(GLOB subcommands CONFIGURE_DEPENDS *_command.cpp)
add_executable(weft main.cpp run_options.cpp ${subcommands})
# These files only parse arguments, and CLI11 is slow to optimise.
target_compile_options(weft PRIVATE -O0)
set_target_properties(weft PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(weft PRIVATE WEFT_VERSION="${PROJECT_VERSION}")
target_link_libraries(weft PRIVATE weft_floor_cli weft_harness weft_fit weft_loader weft_synthesis weft_capture weft_topo)
add_dependencies(weft weft_node_sources)

add_executable(weft-cc weft_cc.cpp)
target_link_libraries(weft-cc PRIVATE weft_toolchain)
