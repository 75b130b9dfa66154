# weft_command_program(NAME SUBCOMMAND...)
# A program with the subcommands that <subcommand>_command.cpp define.
function(weft_command_program name)
  set(WEFT_SUBCOMMANDS ${ARGN})
  list(TRANSFORM WEFT_SUBCOMMANDS REPLACE ".+" "X(\\0)")
  list(JOIN WEFT_SUBCOMMANDS " " WEFT_SUBCOMMANDS)
  configure_file(subcommands.cpp.in ${name}_subcommands.cpp @ONLY)
  list(TRANSFORM ARGN APPEND _command.cpp OUTPUT_VARIABLE sources)
  add_executable(${name} main.cpp ${CMAKE_CURRENT_BINARY_DIR}/${name}_subcommands.cpp ${sources})
  # These files only parse arguments, and CLI11 is slow to optimise.
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE weft_options)
endfunction()

# The part that a subcommand calls links itself in: target_link_libraries(weft PRIVATE part).
file(GLOB subcommands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_command.cpp)
list(TRANSFORM subcommands REPLACE "_command\\.cpp$" "")
weft_command_program(weft ${subcommands})

# The runtime library is compiled by `weft-bootstrap cc`, so a change to the simulator leaves it be.
list(FILTER subcommands INCLUDE REGEX "^cc$")
weft_command_program(weft-bootstrap ${subcommands})
