# What all of our own C++ is built with. Headers are included by their path from the root.
add_library(weft_options INTERFACE)
target_compile_options(weft_options INTERFACE -Wall -Wextra -Wshadow -Werror)
target_include_directories(weft_options INTERFACE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(weft_options INTERFACE fmt::fmt)

# The source root is on no include path. Each floor is reached through a link of its own, which
# only it and the floors above it are given, so an include that looks up finds no file.
set(visible "")
foreach(floor sw tools sim tb cli tests)
  list(APPEND visible ${floor})
  set(view ${PROJECT_BINARY_DIR}/floors/${floor})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${floor} ${view}/${floor} SYMBOLIC)
  list(TRANSFORM visible PREPEND ${PROJECT_BINARY_DIR}/floors/ OUTPUT_VARIABLE views)
  add_library(weft_floor_${floor} INTERFACE)
  target_include_directories(weft_floor_${floor} INTERFACE ${views})
  target_link_libraries(weft_floor_${floor} INTERFACE weft_options)
endforeach()

# weft_library(NAME [HOT] [COLD pattern...] [LINKS library...])
# A library of every .cpp file under this directory. HOT is for code that a simulation runs in. COLD
# names files that run once, and are not worth the time that optimising takes.
function(weft_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg HOT "" "COLD;LINKS")
  cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE part)
  string(REGEX MATCH "^[a-z]+" floor ${part})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  if(arg_COLD)
    file(GLOB cold CONFIGURE_DEPENDS ${arg_COLD})
    add_library(${name}_cold OBJECT ${cold})
    target_link_libraries(${name}_cold PRIVATE weft_floor_${floor} ${arg_LINKS})
    list(REMOVE_ITEM sources ${cold})
    list(APPEND sources $<TARGET_OBJECTS:${name}_cold>)
  endif()
  add_library(${name} STATIC ${sources})
  target_compile_options(${name} PRIVATE $<IF:$<BOOL:${arg_HOT}>,-O2,-O1>)
  target_link_libraries(${name} PUBLIC weft_floor_${floor} ${arg_LINKS})
endfunction()
