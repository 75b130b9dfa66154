weft_tests(fit_tests LINKS weft_system)
add_dependencies(fit_tests weft)
