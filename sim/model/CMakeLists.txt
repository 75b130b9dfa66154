weft_library(weft_model HOT LINKS weft_isa weft_protocol weft_system)

# As one unit, so that the shortcuts of a free run can inline what they call.
set_target_properties(weft_model PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
