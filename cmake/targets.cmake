# What all of our own C++ is built with. Headers are included by their path from the root.
add_library(weft_options INTERFACE)
target_compile_options(weft_options INTERFACE -Wall -Wextra -Wshadow -Werror)
target_include_directories(weft_options INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(weft_options INTERFACE fmt::fmt)

# weft_library(NAME [HOT] [COLD pattern...] [LINKS library...])
# A library of every .cpp file under this directory. HOT is for code that a simulation runs in. COLD
# names files that run once, and are not worth the time that optimising takes.
function(weft_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg HOT "" "COLD;LINKS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  if(arg_COLD)
    file(GLOB cold CONFIGURE_DEPENDS ${arg_COLD})
    add_library(${name}_cold OBJECT ${cold})
    target_link_libraries(${name}_cold PRIVATE weft_options ${arg_LINKS})
    list(REMOVE_ITEM sources ${cold})
    list(APPEND sources $<TARGET_OBJECTS:${name}_cold>)
  endif()
  add_library(${name} STATIC ${sources})
  target_compile_options(${name} PRIVATE $<IF:$<BOOL:${arg_HOT}>,-O2,-O1>)
  target_link_libraries(${name} PUBLIC weft_options ${arg_LINKS})
endfunction()
