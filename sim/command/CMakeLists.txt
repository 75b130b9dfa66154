# Each <name>_command.cpp adds its subcommand. The part that it calls links itself in, with
# target_link_libraries(weft PRIVATE part).
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_command.cpp)
list(TRANSFORM sources REPLACE "(.+)_command\\.cpp" "X(\\1)" OUTPUT_VARIABLE subcommands)
list(JOIN subcommands " " subcommands)
configure_file(subcommands.cpp.in subcommands.cpp @ONLY)

add_executable(weft main.cpp ${CMAKE_CURRENT_BINARY_DIR}/subcommands.cpp ${sources})
# These files only parse arguments, and CLI11 is slow to optimise.
target_compile_options(weft PRIVATE -O0)
target_link_libraries(weft PRIVATE weft_options)
