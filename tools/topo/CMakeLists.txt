find_package(nlohmann_json REQUIRED)
weft_library(weft_topo LINKS weft_system nlohmann_json::nlohmann_json)
