find_package(tomlplusplus REQUIRED)

file(GLOB builtins CONFIGURE_DEPENDS builtin/*.toml)
foreach(builtin IN LISTS builtins)
  cmake_path(GET builtin FILENAME name)
  configure_file(${builtin} ${PROJECT_BINARY_DIR}/share/weft/systems/${name} COPYONLY)
endforeach()

weft_library(weft_system LINKS weft_link weft_support tomlplusplus::tomlplusplus)
