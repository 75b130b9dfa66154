weft_tests(harness_tests)
add_dependencies(harness_tests weft)
