weft_tests(link_tests LINKS weft_link_tool)
add_dependencies(link_tests weft)
