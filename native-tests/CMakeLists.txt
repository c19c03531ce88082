# Each FOLDER/NAME_test.c is one executable, NAME_test, and one CTest test, FOLDER/NAME.

# The tests call internal functions, which a shared library hides.
if(BUILD_SHARED_LIBS)
    return()
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(cairn_test_support STATIC ${support_sources})
cairn_set_compile_options(cairn_test_support)
target_link_libraries(cairn_test_support PUBLIC cairn::cairn)
target_include_directories(cairn_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/engine/src)
target_compile_definitions(cairn_test_support PUBLIC TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# CTest learns the times by itself, but in a new build it would start these last, and leave cores idle at the end.
set(slow_tests "^world/(memory|player|random_calls|save_damage|recording|determinism)$")

file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c)
foreach(source IN LISTS test_sources)
    # A test that never speaks of threads makes none, and has nothing to show the thread sanitizer.
    file(STRINGS ${source} mention REGEX "worker|thread|scheduler|crew" LIMIT_COUNT 1)
    if(NOT mention AND CAIRN_SANITIZERS STREQUAL "thread")
        continue()
    endif()

    cmake_path(GET source STEM target)
    string(REGEX REPLACE "_test\\.c$" "" name ${source})
    add_executable(${target} ${source})
    cairn_set_compile_options(${target})
    target_link_libraries(${target} PRIVATE cairn_test_support)
    add_test(NAME ${name} COMMAND ${target})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
    if(name MATCHES "${slow_tests}")
        set_tests_properties(${name} PROPERTIES COST 10)
    endif()
    if(CAIRN_SANITIZERS AND NOT mention)
        # CI runs these at the lowest priority, where they may wait long for a core.
        set_tests_properties(${name} PROPERTIES LABELS threadless TIMEOUT 1800)
    endif()
endforeach()

if(NOT CAIRN_SANITIZERS STREQUAL "thread")
    add_subdirectory(fuzz)
endif()

set_source_files_properties(math/lanes_avx2_test.c PROPERTIES COMPILE_OPTIONS "${CAIRN_AVX2_OPTION}")

add_test(NAME cli/replay
         COMMAND ${CMAKE_COMMAND} -DCAIRN=$<TARGET_FILE:cairn_cli> -DPILE=$<TARGET_FILE:pile>
                 "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}" -P ${CMAKE_CURRENT_SOURCE_DIR}/cli/replay.cmake)

# The `cairn` command as a host that flushes denormals, built on demand by the target matrix.
get_target_property(cli_sources cairn_cli SOURCES)
list(TRANSFORM cli_sources PREPEND ${PROJECT_SOURCE_DIR}/engine/cli/ REGEX "^[^/]+$")
foreach(target cairn_flushing cairn_flushing_unguarded)
    add_executable(${target} EXCLUDE_FROM_ALL ${cli_sources} golden/flushing_host.c)
    cairn_set_compile_options(${target})
    target_include_directories(${target} PRIVATE . ${PROJECT_SOURCE_DIR}/engine/src)
    target_link_libraries(${target} PRIVATE cairn::cairn)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
target_compile_definitions(cairn_flushing_unguarded PRIVATE UNGUARDED)

# A C++ compiler is optional, and may not be the C compiler's own, whose sanitizer runtime the library would need.
include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER AND NOT CAIRN_SANITIZERS AND NOT CMAKE_CROSSCOMPILING)
    enable_language(CXX)
    add_executable(headers_as_cpp embedding/headers.cpp)
    set_target_properties(headers_as_cpp PROPERTIES CXX_STANDARD 11 CXX_EXTENSIONS OFF)
    if(NOT MSVC)
        target_compile_options(headers_as_cpp PRIVATE -Wall -Wextra -Wpedantic -Werror)
    endif()
    target_link_libraries(headers_as_cpp PRIVATE cairn::cairn)
    add_test(NAME embedding/cpp COMMAND headers_as_cpp)
endif()
