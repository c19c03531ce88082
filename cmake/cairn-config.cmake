# What find_package(cairn) reads. It defines cairn::cairn.

if(NOT WIN32 AND NOT EMSCRIPTEN)
    include(CMakeFindDependencyMacro)
    find_dependency(Threads)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/cairn-targets.cmake)
