# The `cairn` command as a user runs it. CAIRN is the command, and PILE the example that writes a recording.

function(expect expected_code pattern)
    execute_process(COMMAND ${EMULATOR} ${CAIRN} ${ARGN} RESULT_VARIABLE code OUTPUT_VARIABLE output
                    ERROR_VARIABLE errors)
    if(NOT code STREQUAL expected_code OR NOT "${output}${errors}" MATCHES "${pattern}")
        message(SEND_ERROR "cairn ${ARGN}: expected ${expected_code} and '${pattern}', got ${code}:\n${output}${errors}")
    endif()
    set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect_length json field expected)
    string(JSON length LENGTH "${json}" ${field})
    if(NOT length EQUAL expected)
        message(SEND_ERROR "${field} has ${length} entries, expected ${expected}")
    endif()
endfunction()

expect(0 "Usage: cairn verify" --help)
expect(2 "Usage: cairn verify")
expect(2 "unknown command" dance)
expect(2 "needs a file" replay)
expect(2 "absent.recording" replay absent.recording)
expect(2 "--workers must be from 1 to 64" replay pile.recording --workers 0)
expect(2 "--workers must be" replay pile.recording --workers)
expect(2 "--simd must be" replay pile.recording --simd mmx)
expect(2 "unexpected argument" replay pile.recording --fast)
expect(3 "not supported" replay pile.recording --simd wasm128)
expect(2 "recording" replay ${CMAKE_CURRENT_LIST_FILE})

execute_process(COMMAND ${EMULATOR} ${PILE} pile.recording OUTPUT_VARIABLE pile_output COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "hash ([0-9a-f]+)" match "${pile_output}")
expect(0 "^1 [0-9a-f]+ [0-9a-f]+\n.*\n120 ${CMAKE_MATCH_1} [0-9a-f]+\n$" replay pile.recording --trace --simd plain)

expect(0 "\"workers\":2,\"diverged\":false" replay pile.recording --json --workers 2)
expect_length("${output}" stepTimes 120)
expect_length("${output}" transforms 7007)

expect(0 "all 120 frames match" verify pile.recording --workers=2 --grid --quiet)
expect(0 "a recording of 120 frames.*commands: 2002" info pile.recording)
expect(0 "agree in the 120 steps" diff pile.recording pile.recording)
expect(2 "needs two files" diff pile.recording)
expect(2 "unexpected argument \"--trace\" for verify" verify pile.recording --trace)
