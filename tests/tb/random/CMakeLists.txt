weft_tests(random_tests LINKS weft_random weft_fabric)
