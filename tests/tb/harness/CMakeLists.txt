weft_tests(harness_tests LINKS weft_wave)
add_dependencies(harness_tests weft)
