cmake_minimum_required(VERSION 3.22)
project(weft VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Most of a file's compile time goes on library headers, so files are compiled in batches.
option(CMAKE_UNITY_BUILD "Compile several files at a time" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12 CACHE STRING "How many; 0 is a whole target")

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

set(WEFT_PYTHON ${PROJECT_SOURCE_DIR}/.venv/bin/python CACHE FILEPATH
    "A Python that has the packages of requirements/build.txt")

find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

include(cmake/targets.cmake)
include(cmake/constants.cmake)
include(cmake/tests.cmake)

# Each floor uses only those before it; cmake/targets.cmake enforces that.
foreach(floor sw tools sim tb cli tests)
  file(GLOB_RECURSE parts CONFIGURE_DEPENDS ${floor}/CMakeLists.txt)
  list(FILTER parts EXCLUDE REGEX "/(template|examples)/")
  foreach(part IN LISTS parts)
    cmake_path(GET part PARENT_PATH directory)
    add_subdirectory(${directory})
  endforeach()
endforeach()
