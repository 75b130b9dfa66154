weft_tests(system_tests LINKS weft_fabric)
add_dependencies(system_tests weft)
