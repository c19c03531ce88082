# Each example checks its own outcome, and is also a test.
foreach(name hello pile rollback)
    add_executable(${name} ${name}.c)
    cairn_set_compile_options(${name})
    target_link_libraries(${name} PRIVATE cairn::cairn)
    add_test(NAME examples/${name} COMMAND ${name})
endforeach()
