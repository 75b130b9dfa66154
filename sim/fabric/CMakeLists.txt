weft_library(weft_fabric HOT LINKS weft_link weft_system weft_model)

# As one unit, so that the way of a token through a node can be inlined.
set_target_properties(weft_fabric PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
