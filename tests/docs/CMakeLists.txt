set(docs ${PROJECT_SOURCE_DIR}/docs)
add_test(NAME "docs: the tutorial's commands print what it says"
         COMMAND ${WEFT_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/tutorial.py ${docs}/tutorial.md
                 $<TARGET_FILE_DIR:weft>)
add_test(NAME "docs: the commands that take a user's Verilog up to Yosys print what the page says"
         COMMAND ${WEFT_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/tutorial.py ${docs}/own-design.md
                 $<TARGET_FILE_DIR:weft>)
add_test(NAME "docs: every claim names a module and a test that exist"
         COMMAND ${WEFT_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/claims.py ${docs}/patents.md
                 ${PROJECT_SOURCE_DIR})
add_test(NAME "docs: the links and files that the manual names exist"
         COMMAND ${WEFT_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/references.py ${PROJECT_SOURCE_DIR})
add_test(NAME "docs: the diagrams of the patent's examples are those of the RTL"
         COMMAND ${WEFT_PYTHON} ${PROJECT_SOURCE_DIR}/tests/bench/patent_example.py $<TARGET_FILE:weft>
                 --check ${docs}/floating-point.md)
add_test(NAME "docs: the timing diagrams are those of the RTL"
         COMMAND ${WEFT_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/diagrams/draw.py $<TARGET_FILE:weft>
                 ${docs}/images --check)
