weft_tests(harness_tests LINKS weft_host)
add_dependencies(harness_tests weft)
