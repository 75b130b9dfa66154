file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(weft_test_support STATIC EXCLUDE_FROM_ALL ${sources})
target_link_libraries(weft_test_support PUBLIC weft_floor_tests weft_support Catch2::Catch2)
set_source_files_properties(paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "WEFT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";WEFT_BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")
