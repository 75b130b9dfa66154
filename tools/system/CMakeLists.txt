find_package(tomlplusplus REQUIRED)

file(GLOB builtins CONFIGURE_DEPENDS builtin/*.toml)
foreach(builtin IN LISTS builtins)
  cmake_path(GET builtin FILENAME name)
  configure_file(${builtin} ${PROJECT_BINARY_DIR}/share/weft/systems/${name} COPYONLY)
endforeach()

weft_library(weft_system LINKS weft_link weft_support tomlplusplus::tomlplusplus)

# The boards are files beside `weft`, so that a user can read and copy them.
file(GLOB boards CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/synth/boards/*.toml ${PROJECT_SOURCE_DIR}/constraints/*.lpf)
foreach(file IN LISTS boards)
  string(REGEX MATCH "[^/]+/[^/]+$" name ${file})
  configure_file(${file} ${PROJECT_BINARY_DIR}/share/weft/${name} COPYONLY)
endforeach()
