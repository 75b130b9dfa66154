find_package(nlohmann_json REQUIRED)
weft_library(weft_topo LINKS weft_fabric nlohmann_json::nlohmann_json)
target_link_libraries(weft PRIVATE weft_topo)
