weft_tests(random_tests LINKS weft_programs weft_fabric)
