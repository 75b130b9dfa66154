# What all of our own C++ is built with. Headers are included by their path from the root.
add_library(weft_options INTERFACE)
target_compile_options(weft_options INTERFACE -Wall -Wextra -Wshadow -Werror)
target_include_directories(weft_options INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(weft_options INTERFACE fmt::fmt)

# weft_library(NAME [HOT] [LINKS library...])
# A library of every .cpp file under this directory. HOT is for code that a simulation runs in.
function(weft_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg HOT "" LINKS)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources})
  target_compile_options(${name} PRIVATE $<IF:$<BOOL:${arg_HOT}>,-O2,-O1>)
  target_link_libraries(${name} PUBLIC weft_options ${arg_LINKS})
endfunction()
