cmake_minimum_required(VERSION 3.21)
project(cairn VERSION 0.1.0 DESCRIPTION "A deterministic physics engine for games" LANGUAGES C)

option(CAIRN_PLAIN_C "Build without SIMD instructions" OFF)
option(CAIRN_WARNINGS_AS_ERRORS "Fail the build on any compiler warning" OFF)
option(CAIRN_INSTALL "Install the library, its headers, and its files for CMake and pkg-config" ${PROJECT_IS_TOP_LEVEL})
set(CAIRN_SANITIZERS "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()

include(cmake/compile_options.cmake)

file(GLOB engine_sources CONFIGURE_DEPENDS engine/src/*/*.c)
add_library(cairn ${engine_sources})
add_library(cairn::cairn ALIAS cairn)
cairn_set_compile_options(cairn)
target_include_directories(cairn PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/include> PRIVATE engine/src)
set_target_properties(cairn PROPERTIES
    C_VISIBILITY_PRESET hidden
    DEFINE_SYMBOL CAIRN_BUILDING_SHARED
    POSITION_INDEPENDENT_CODE ON # so that the static library can go into a game's own shared one
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR})

if(CMAKE_UNITY_BUILD)
    include(cmake/unity.cmake)
    cairn_group_for_unity(cairn)
endif()
set(CMAKE_UNITY_BUILD OFF) # for the programs below, which are small

if(NOT CAIRN_PLAIN_C)
    set_source_files_properties(engine/src/solver/kernels_avx2.c PROPERTIES COMPILE_OPTIONS "${CAIRN_AVX2_OPTION}")
endif()

if(NOT WIN32 AND NOT EMSCRIPTEN)
    find_package(Threads REQUIRED)
    target_link_libraries(cairn PUBLIC m PRIVATE Threads::Threads)
endif()

if(CAIRN_INSTALL)
    include(cmake/install.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL)
    enable_testing()
    add_subdirectory(bench/native/cairn)
    add_subdirectory(engine/cli)
    add_subdirectory(engine/examples)
    add_subdirectory(native-tests)
endif()
