weft_library(weft_synthesis COLD *.cpp LINKS weft_host weft_placement weft_verilog)

file(GLOB_RECURSE flow CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/synth/*.sv ${PROJECT_SOURCE_DIR}/synth/scripts/*)
list(FILTER flow EXCLUDE REGEX "icebreaker|ice40|costs|__pycache__")
foreach(file IN LISTS flow)
  configure_file(${PROJECT_SOURCE_DIR}/${file} ${PROJECT_BINARY_DIR}/share/weft/${file} COPYONLY)
endforeach()

# The `weft` of a checkout finds the tools that `make` has installed. This link is not installed.
cmake_path(GET WEFT_PYTHON PARENT_PATH python_programs)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
file(CREATE_LINK ${python_programs} ${PROJECT_BINARY_DIR}/libexec/weft SYMBOLIC)
