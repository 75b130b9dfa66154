weft_tests(toolchain_tests LINKS weft_toolchain)
add_dependencies(toolchain_tests weft weft-cc weft_runtime weft_default_node)
