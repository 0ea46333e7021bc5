cmake_minimum_required(VERSION 3.16)
project(schlagwerk_examples C CXX)

find_package(Schlagwerk REQUIRED)

add_executable(perft perft.c)
target_link_libraries(perft PRIVATE Schlagwerk::static)

add_executable(analyse analyse.cpp)
target_compile_features(analyse PRIVATE cxx_std_11)
target_link_libraries(analyse PRIVATE Schlagwerk::shared)

add_executable(alphabeta alphabeta.cpp)
target_compile_features(alphabeta PRIVATE cxx_std_17)
target_link_libraries(alphabeta PRIVATE Schlagwerk::static)
