# Checks that each file of the engine includes only its own layer and lower ones: cmake -P cmake/check_layers.cmake
cmake_minimum_required(VERSION 3.21)

set(layers base math geometry collision state dynamics query solver systems world command persist api)

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)
set(engine ${root}/engine)

# Reports each include of `file` that climbs out of its folder, or names a layer at `first_forbidden` or above.
function(check_includes file first_forbidden)
    file(STRINGS ${engine}/${file} lines REGEX "^[ \t]*#[ \t]*include")
    foreach(line IN LISTS lines)
        if(line MATCHES "[\"<]([^/\">]+)/")
            list(FIND layers ${CMAKE_MATCH_1} included)
            if(included GREATER_EQUAL first_forbidden OR line MATCHES "\\.\\./")
                message(SEND_ERROR "engine/${file} may not have: ${line}")
            endif()
        endif()
    endforeach()
endfunction()

file(GLOB_RECURSE sources RELATIVE ${engine} ${engine}/src/*)
foreach(file IN LISTS sources)
    string(REGEX REPLACE "^src/([^/]+)/[^/]+$" "\\1" layer ${file})
    list(FIND layers ${layer} level)
    if(level EQUAL -1)
        message(SEND_ERROR "engine/${file} is in none of the layers: ${layers}")
    else()
        math(EXPR first_forbidden "${level} + 1")
        check_includes(${file} ${first_forbidden})
    endif()
endforeach()

# The public headers and the examples see no layer at all.
file(GLOB_RECURSE outsiders RELATIVE ${engine} ${engine}/include/*.h ${engine}/examples/*.[ch])
foreach(file IN LISTS outsiders)
    check_includes(${file} 0)
endforeach()
