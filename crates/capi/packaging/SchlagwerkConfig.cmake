# Defines Schlagwerk::static and Schlagwerk::shared.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
get_filename_component(_schlagwerk "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

if(NOT TARGET Schlagwerk::static)
    include("${CMAKE_CURRENT_LIST_DIR}/SchlagwerkStatic.cmake")
    schlagwerk_add_static("${_schlagwerk}/lib/libschlagwerk_capi.a" "${_schlagwerk}/include")

    add_library(Schlagwerk::shared SHARED IMPORTED)
    set_target_properties(Schlagwerk::shared PROPERTIES
        IMPORTED_LOCATION "${_schlagwerk}/lib/libschlagwerk_capi${CMAKE_SHARED_LIBRARY_SUFFIX}"
        IMPORTED_NO_SONAME TRUE
        INTERFACE_INCLUDE_DIRECTORIES "${_schlagwerk}/include")
endif()
