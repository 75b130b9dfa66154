weft_tests(link_tests LINKS weft_capture)
add_dependencies(link_tests weft)
