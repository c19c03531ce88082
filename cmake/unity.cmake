# Unity builds, which parse the headers once for many files. They are made only where CMAKE_UNITY_BUILD is on.
#
# Files reuse the names of their private functions, types and constants, so CMake's own batches would not compile. Here a
# file joins the first group of its layer in which neither it nor a header that it brings would define a name again.

# The names that a file defines and the linker never sees, as told by clang-format's layout. One too many does no harm.
function(cairn_find_private_names text result)
    string(REGEX REPLACE "//[^\n]*" "" text "${text}")
    string(REGEX REPLACE "[][;]" "!" text "${text}") # which mean something in CMake's lists
    set(name "[A-Za-z_][A-Za-z0-9_]*")
    set(constant "[A-Z][A-Z0-9_]*")

    string(REGEX MATCHALL "\n(static|FORCE_INLINE|typedef|struct|}) [^=({!]*" declarations "${text}")
    string(REGEX MATCHALL "\n(#define |${constant}\\()${name}" macros "${text}")
    string(REGEX MATCHALL " ${constant} =" constants "${text}")
    string(REGEX MATCHALL "enum[a-z0-9_ ]*{[^}]*" enums "${text}")
    string(REGEX MATCHALL "[{,][ \n]*${constant}" enumerators "${enums}")

    # Each of those ends with its name.
    string(REGEX MATCHALL "${name}[ =]*;" endings "${declarations};${macros};${constants};${enumerators};")
    string(REGEX MATCHALL "${name}" names "${endings}")
    set(${result} ${names} PARENT_SCOPE)
endfunction()

# For a file and each of the engine's headers that it leads to, sets names_of_FILE, and parts_of_FILE to all of them.
function(cairn_survey file)
    set(path ${PROJECT_SOURCE_DIR}/engine/src/${file})
    get_property(is_surveyed DIRECTORY PROPERTY parts_of_${file} SET)
    if(is_surveyed OR NOT EXISTS ${path})
        return()
    endif()
    set_property(DIRECTORY PROPERTY parts_of_${file} ${file})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} text)
    cairn_find_private_names("${text}" names)
    set_property(DIRECTORY PROPERTY names_of_${file} ${names})

    set(parts ${file})
    string(REGEX MATCHALL "#include \"[^\"]+" headers "${text}")
    list(TRANSFORM headers REPLACE "#include \"" "")
    foreach(header IN LISTS headers)
        cairn_survey(${header})
        get_directory_property(more parts_of_${header})
        list(APPEND parts ${more})
    endforeach()
    list(REMOVE_DUPLICATES parts)
    set_property(DIRECTORY PROPERTY parts_of_${file} ${parts})
endfunction()

# Adds a file to parts_in_GROUP and names_in_GROUP, unless a name would clash.
function(cairn_try_to_join file group result)
    get_directory_property(new_parts parts_of_${file})
    list(REMOVE_ITEM new_parts "" ${parts_in_${group}})
    set(new_names "")
    foreach(part IN LISTS new_parts)
        get_directory_property(names names_of_${part})
        list(APPEND new_names ${names})
    endforeach()

    set(unused_names "${new_names}")
    list(REMOVE_ITEM unused_names "" ${names_in_${group}})
    string(COMPARE EQUAL "${unused_names}" "${new_names}" fits)
    set(${result} ${fits} PARENT_SCOPE)
    if(fits)
        set(parts_in_${group} ${parts_in_${group}} ${new_parts} PARENT_SCOPE)
        set(names_in_${group} ${names_in_${group}} ${new_names} PARENT_SCOPE)
    endif()
endfunction()

function(cairn_group_for_unity target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        # A file that chooses its platform or its lanes would choose for the others too.
        file(STRINGS ${source} choice REGEX "^ *#(if|define (_|LANES_))" LIMIT_COUNT 1)
        if(choice OR source MATCHES "/kernels_")
            continue()
        endif()

        cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR}/engine/src OUTPUT_VARIABLE file)
        cmake_path(GET file PARENT_PATH layer)
        cairn_survey(${file})
        set(number 0)
        set(has_joined FALSE)
        while(NOT has_joined)
            math(EXPR number "${number} + 1")
            cairn_try_to_join(${file} ${layer}_${number} has_joined)
        endwhile()
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${layer}_${number})
    endforeach()
endfunction()
