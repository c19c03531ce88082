# How the project's C is compiled. The floating-point options come after the host's own flags and override them,
# since results must be the same bits everywhere.

include(CheckSymbolExists)

# The compiler is asked, because CMAKE_SYSTEM_PROCESSOR names the machine rather than the target of -m32 or -arch.
check_symbol_exists(__x86_64__ "" CAIRN_TARGET_GNU_X86_64)
check_symbol_exists(_M_X64 "" CAIRN_TARGET_WINDOWS_X86_64)
check_symbol_exists(__i386__ "" CAIRN_TARGET_X86_32)

# For the one file that runs only where the processor has AVX2. It never comes with FMA.
if(MSVC AND CAIRN_TARGET_WINDOWS_X86_64)
    set(CAIRN_AVX2_OPTION /arch:AVX2)
elseif(CAIRN_TARGET_GNU_X86_64)
    set(CAIRN_AVX2_OPTION -mavx2)
endif()

function(cairn_set_msvc_options target)
    target_compile_options(${target} PRIVATE /W3 /fp:precise $<$<BOOL:${CAIRN_WARNINGS_AS_ERRORS}>:/WX>)
    if(CMAKE_C_COMPILER_ID STREQUAL "Clang")
        target_compile_options(${target} PRIVATE /clang:-ffp-contract=off)
    else()
        target_compile_options(${target} PRIVATE /experimental:c11atomics)
    endif()
endfunction()

function(cairn_set_gnu_options target)
    target_compile_options(${target} PRIVATE -Wall -Wextra $<$<BOOL:${CAIRN_WARNINGS_AS_ERRORS}>:-Werror>)
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)

    # GCC's vectoriser fuses operations even with contraction off, so the instructions themselves must go.
    if(CAIRN_TARGET_GNU_X86_64 OR CAIRN_TARGET_X86_32)
        target_compile_options(${target} PRIVATE -mno-fma -mno-fma4 -mno-avx512f -msse2 -mfpmath=sse)
    endif()
    # It also takes a double that is rounded to a float, and widened again, for the same double. What gains from SIMD is
    # already written in lanes.
    if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
        target_compile_options(${target} PRIVATE -fno-tree-loop-vectorize -fno-tree-slp-vectorize)
    endif()
    # Link-time optimisation could inline the engine into a host's function, under the host's options.
    if(NOT PROJECT_IS_TOP_LEVEL)
        target_compile_options(${target} PRIVATE -fno-lto)
    endif()
    if(CAIRN_SANITIZERS)
        target_compile_options(${target} PRIVATE -fsanitize=${CAIRN_SANITIZERS} -fno-sanitize-recover=all
                                                 -fno-omit-frame-pointer)
        target_link_options(${target} PUBLIC -fsanitize=${CAIRN_SANITIZERS})
    endif()
endfunction()

function(cairn_set_compile_options target)
    set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    target_compile_definitions(${target} PRIVATE $<$<BOOL:${CAIRN_PLAIN_C}>:CAIRN_PLAIN_C>)
    if(MSVC)
        cairn_set_msvc_options(${target})
    else()
        cairn_set_gnu_options(${target})
    endif()
endfunction()
