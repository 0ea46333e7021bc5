# An engine's project that builds the library from a checkout.
cmake_minimum_required(VERSION 3.16)
project(engine CXX)

include(FetchContent)
FetchContent_Declare(schlagwerk SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/../../../..")
FetchContent_MakeAvailable(schlagwerk)

add_executable(engine ../../examples/alphabeta.cpp)
target_compile_features(engine PRIVATE cxx_std_17)
target_link_libraries(engine PRIVATE Schlagwerk::static)
