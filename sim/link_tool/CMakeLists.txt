weft_library(weft_link_tool LINKS weft_link weft_fabric weft_vcd)
target_link_libraries(weft PRIVATE weft_link_tool)
