# Each NAME_target.c is a fuzz target, and the CTest test fuzz/NAME replays its seeds and the files in corpus/NAME.

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "_(main|test)\\.c$")
add_library(cairn_fuzz_targets STATIC ${sources})
cairn_set_compile_options(cairn_fuzz_targets)
target_link_libraries(cairn_fuzz_targets PUBLIC cairn_test_support)

add_executable(fuzz_replay replay_main.c)
cairn_set_compile_options(fuzz_replay)
target_link_libraries(fuzz_replay PRIVATE cairn_fuzz_targets)

file(GLOB targets RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_target.c)
list(TRANSFORM targets REPLACE "_target\\.c$" "")
foreach(target IN LISTS targets)
    file(GLOB corpus CONFIGURE_DEPENDS corpus/${target}/*)
    add_test(NAME fuzz/${target} COMMAND fuzz_replay ${target} --seeds ${corpus})
    set_tests_properties(fuzz/${target} PROPERTIES TIMEOUT 600)
endforeach()

# Only the `fuzz` preset can link this. It is declared in all, so that clang-tidy knows how its file is compiled.
add_executable(fuzzer EXCLUDE_FROM_ALL libfuzzer_main.c)
cairn_set_compile_options(fuzzer)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
target_link_libraries(fuzzer PRIVATE cairn_fuzz_targets)
