weft_tests(toolchain_tests LINKS weft_toolchain)
add_dependencies(toolchain_tests weft weft-cc)
