# Defines Schlagwerk::static. Further arguments go to add_library.
function(schlagwerk_add_static library headers)
    add_library(Schlagwerk::static STATIC IMPORTED ${ARGN})
    set_target_properties(Schlagwerk::static PROPERTIES
        IMPORTED_LOCATION "${library}"
        INTERFACE_INCLUDE_DIRECTORIES "${headers}")
    target_link_libraries(Schlagwerk::static INTERFACE Threads::Threads ${CMAKE_DL_LIBS} m)
    # The linker drops what a program does not call, so one that uses only the rules stays small.
    if(APPLE)
        target_link_options(Schlagwerk::static INTERFACE "LINKER:-dead_strip")
    elseif(NOT MSVC)
        target_link_options(Schlagwerk::static INTERFACE "LINKER:--gc-sections")
    endif()
endfunction()
