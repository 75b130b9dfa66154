weft_library(weft_harness HOT
             COLD debugger/*.cpp endings.cpp report/losses.cpp report/report.cpp report/runtime_view.cpp
                  report/wait_graph.cpp recordings/stats.cpp
                  recordings/timeline.cpp rtl/node_builder.cpp
             LINKS weft_host weft_xe weft_checkers weft_devices Threads::Threads ${CMAKE_DL_LIBS})

find_package(PkgConfig REQUIRED)
pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)
target_link_libraries(weft_harness PRIVATE PkgConfig::libedit)

# `weft` builds nodes from its own copy of the sources, as an installed one does.
set(share ${PROJECT_BINARY_DIR}/share/weft)
file(GLOB_RECURSE node_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rtl/* ../node/*)
add_custom_command(
  OUTPUT node_sources.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${share}/rtl ${share}/node
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/rtl ${share}/rtl
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/tb/node ${share}/node
  COMMAND ${CMAKE_COMMAND} -E touch node_sources.stamp
  DEPENDS ${node_sources}
  COMMENT "Copying the sources of a node" VERBATIM)
add_custom_target(weft_node_sources DEPENDS node_sources.stamp)

set(nodes ${PROJECT_BINARY_DIR}/lib/weft/nodes)
add_custom_command(
  OUTPUT default_node.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${nodes}
  COMMAND weft node --output ${nodes}
  COMMAND ${CMAKE_COMMAND} -E touch default_node.stamp
  DEPENDS weft ${node_sources}
  COMMENT "Building the default node" VERBATIM)
add_custom_target(weft_default_node ALL DEPENDS default_node.stamp)
