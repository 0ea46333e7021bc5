# Builds the C and C++ library with cargo, for add_subdirectory or FetchContent. It defines Schlagwerk::static.
cmake_minimum_required(VERSION 3.16)
project(Schlagwerk C)

option(SCHLAGWERK_NATIVE "Build for this machine's CPU alone, which makes a search a few per cent faster" OFF)
set(SCHLAGWERK_PROFILE release CACHE STRING "The cargo profile")
set(SCHLAGWERK_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

find_program(SCHLAGWERK_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin")
if(NOT SCHLAGWERK_CARGO)
    message(FATAL_ERROR "Schlagwerk is built by cargo, which was not found. See https://rustup.rs")
endif()

string(REGEX REPLACE "^dev$" debug _folder "${SCHLAGWERK_PROFILE}")
set(_library "${SCHLAGWERK_TARGET_DIR}/${_folder}/${CMAKE_STATIC_LIBRARY_PREFIX}schlagwerk_capi${CMAKE_STATIC_LIBRARY_SUFFIX}")
if(SCHLAGWERK_NATIVE)
    set(_environment "RUSTFLAGS=-Ctarget-cpu=native")
endif()
# Cargo knows what is out of date, so it always runs.
add_custom_target(schlagwerk_cargo
    COMMAND "${CMAKE_COMMAND}" -E env ${_environment} "${SCHLAGWERK_CARGO}" build --locked -p schlagwerk-capi
        --profile "${SCHLAGWERK_PROFILE}" --target-dir "${SCHLAGWERK_TARGET_DIR}"
    BYPRODUCTS "${_library}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)

find_package(Threads REQUIRED)
include(crates/capi/packaging/SchlagwerkStatic.cmake)
schlagwerk_add_static("${_library}" "${CMAKE_CURRENT_SOURCE_DIR}/crates/capi/include" GLOBAL)
add_dependencies(Schlagwerk::static schlagwerk_cargo)
