find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)

weft_library(weft_xe LINKS weft_host weft_toolchain pugixml::pugixml ZLIB::ZLIB)
