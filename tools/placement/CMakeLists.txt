find_package(nlohmann_json REQUIRED)
weft_library(weft_placement HOT LINKS weft_support nlohmann_json::nlohmann_json)
