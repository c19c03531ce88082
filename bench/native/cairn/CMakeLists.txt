# The benchmark's native measurements that a replay cannot give.
add_executable(cairn_bench main.c ${PROJECT_SOURCE_DIR}/engine/cli/buffer.c ${PROJECT_SOURCE_DIR}/engine/src/base/clock.c)
cairn_set_compile_options(cairn_bench)
target_include_directories(cairn_bench PRIVATE ${PROJECT_SOURCE_DIR}/engine/cli ${PROJECT_SOURCE_DIR}/engine/src)
target_link_libraries(cairn_bench PRIVATE cairn::cairn)
set_target_properties(cairn_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
