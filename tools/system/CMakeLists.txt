find_package(tomlplusplus REQUIRED)

# The built-in systems are compiled in, so that `weft` needs no file beside it.
file(GLOB builtins CONFIGURE_DEPENDS builtin/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${builtins})
foreach(builtin IN LISTS builtins)
  cmake_path(GET builtin STEM name)
  file(READ ${builtin} text)
  string(APPEND entries "{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/builtin_systems.inc CONTENT "${entries}" @ONLY)

weft_library(weft_system LINKS weft_link weft_support tomlplusplus::tomlplusplus)
