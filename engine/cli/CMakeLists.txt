add_executable(cairn_cli buffer.c json_report.c main.c replay.c)
cairn_set_compile_options(cairn_cli)
target_link_libraries(cairn_cli PRIVATE cairn::cairn)
set_target_properties(cairn_cli PROPERTIES OUTPUT_NAME cairn RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
