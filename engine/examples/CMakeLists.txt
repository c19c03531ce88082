# Each example checks its own outcome, and is also a test.
foreach(name hello pile rollback)
    add_executable(${name} ${name}.c)
    cairn_set_compile_options(${name})
    target_link_libraries(${name} PRIVATE cairn::cairn)
    add_test(NAME examples/${name} COMMAND ${name})
endforeach()

# This one needs a file to work on.
add_executable(resume resume.c)
cairn_set_compile_options(resume)
target_link_libraries(resume PRIVATE cairn::cairn)
add_test(NAME examples/resume COMMAND resume ${PROJECT_SOURCE_DIR}/tests/fixtures/format-1.save 60 resumed.save)
