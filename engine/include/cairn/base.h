// Errors, limits and the host's hooks.
//
// These rules hold for every call unless its comment says otherwise:
//
// - Units are metres, kilograms, seconds and radians.
// - Arguments are checked in every build. A stale id, a null pointer, a value that is not finite or one past a limit
//   is refused. A refused call changes nothing, returns a status, a null id or a zero value, and leaves its reason
//   for cairn_last_error() and the log hook.
// - The engine copies what it is given and keeps no pointer to it.
// - Any number of threads may read one world at once, but a call that changes a world must have it to itself.
//   Different worlds are independent. A callback may read the world that called it, and is refused any change.
#ifndef CAIRN_BASE_H
#define CAIRN_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(CAIRN_BUILDING_SHARED)
#define CAIRN_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define CAIRN_API __attribute__((visibility("default")))
#else
#define CAIRN_API
#endif

#ifdef __cplusplus
#define CAIRN_BEGIN_DECLS extern "C" {
#define CAIRN_END_DECLS }
#else
#define CAIRN_BEGIN_DECLS
#define CAIRN_END_DECLS
#endif

CAIRN_BEGIN_DECLS

#define CAIRN_MAX_WORLDS 4096          ///< alive at once
#define CAIRN_MAX_OBJECTS (1 << 24)    ///< of each of bodies, shapes and joints in a world
#define CAIRN_MAX_WORKERS 64           ///< threads in one step, the caller's included
#define CAIRN_MAX_SUB_STEPS 256        ///< in one step
#define CAIRN_MAX_REFINEMENT 32        ///< sub-steps into which a heavy load may split one
#define CAIRN_MAX_NAME_LENGTH 1024     ///< bytes, without the terminator
#define CAIRN_MAX_LAYERS 64            ///< bits of a filter, each of which can have a name
#define CAIRN_MAX_COORDINATE 1e9       ///< m, of a world position on each axis
#define CAIRN_MAX_LENGTH 1e6f          ///< m, of a size or an offset within a body
#define CAIRN_MIN_LENGTH 1e-4f         ///< m, of a radius or a half extent
#define CAIRN_MAX_RATE 1e6f            ///< of a speed, an acceleration, a frequency or a coefficient
#define CAIRN_MAX_MAGNITUDE 1e18f      ///< of a force, an impulse, a mass, an inertia or a density
#define CAIRN_MIN_TIME_STEP 1e-6f      ///< s, of a step that is not zero
#define CAIRN_MAX_TIME_STEP 10.0f      ///< s
#define CAIRN_MAX_FILE_SIZE 2147483647 ///< bytes of a save, a recording or a baked decomposition
#define CAIRN_BASE_PAIR_LIMIT 100000   ///< pairs of nearby shapes that any world may hold...
#define CAIRN_PAIR_LIMIT_PER_SHAPE 32  ///< ...and how many more each of its moving shapes allows

/// The outcome of a call.
typedef enum cairn_status {
    CAIRN_OK = 0,
    CAIRN_ERROR_INVALID_ARGUMENT = 1,
    CAIRN_ERROR_STALE_HANDLE = 2, ///< the object was destroyed, discarded by a restore or a load, or is another world's
    CAIRN_ERROR_WORLD_LOCKED = 3, ///< a callback tried to change the world that called it
    CAIRN_ERROR_LIMIT_EXCEEDED = 4,
    CAIRN_ERROR_OUT_OF_MEMORY = 5,
    CAIRN_ERROR_BAD_DATA = 6,  ///< stored bytes are damaged or of an unknown format
    CAIRN_ERROR_CANCELLED = 7, ///< a progress callback ended the call
} cairn_status;

/// Why a call was refused. The message reads "function: what to change", and is never null.
typedef struct cairn_error {
    cairn_status code;   ///< CAIRN_OK if there has been no refusal
    const char *message; ///< the engine's, until this thread's next refusal
} cairn_error;

/// The calling thread's latest refusal, valid until its next one. A call that succeeds leaves it alone.
CAIRN_API cairn_error cairn_last_error(void);

/// Resets the calling thread's latest refusal to CAIRN_OK.
CAIRN_API void cairn_clear_error(void);

/// Returns `size` bytes aligned to `alignment`, a power of two, or null when there are none.
typedef void *cairn_allocate_fn(size_t size, size_t alignment);
/// Takes back a block, with the size that it was asked for.
typedef void cairn_release_fn(void *block, size_t size);
/// Receives one line of text, valid during the call.
typedef void cairn_log_fn(const char *message);
/// Told of a broken invariant, which is a fault in the engine. The process aborts when this returns.
typedef void cairn_assert_fn(const char *condition, const char *file, int line);

/// Routes every allocation through the host; two nulls restore the C library's. The engine's own threads never
/// allocate. Refused while the engine holds any memory. Set hooks before other threads use the engine.
CAIRN_API cairn_status cairn_set_allocator(cairn_allocate_fn *allocate, cairn_release_fn *release);
/// The hooks in use, null for the defaults. Either pointer may be null.
CAIRN_API void cairn_get_allocator(cairn_allocate_fn **allocate, cairn_release_fn **release);

/// Sets where refusals and memory reports go. By default, and with null, refusals are not logged and reports go to
/// the standard error stream.
CAIRN_API void cairn_set_log_fn(cairn_log_fn *log);
/// The hook in use, null for the default.
CAIRN_API cairn_log_fn *cairn_get_log_fn(void);

/// Sets the hook for the engine's one hard stop. Bad input never reaches it. Null restores the default, which prints.
CAIRN_API void cairn_set_assert_fn(cairn_assert_fn *stop);
/// The hook in use, null for the default.
CAIRN_API cairn_assert_fn *cairn_get_assert_fn(void);

/// The bytes that the engine holds, over all worlds, geometry, snapshots and recordings.
CAIRN_API size_t cairn_get_byte_count(void);

/// An instruction set for the solver. All give the same bits.
typedef enum cairn_simd {
    CAIRN_SIMD_AUTO = 0, ///< the fastest that this machine has
    CAIRN_SIMD_PLAIN = 1,
    CAIRN_SIMD_SSE2 = 2,
    CAIRN_SIMD_AVX2 = 3,
    CAIRN_SIMD_NEON = 4,
    CAIRN_SIMD_WASM128 = 5,
} cairn_simd;

/// Whether this build, on this processor, can run `simd`.
CAIRN_API bool cairn_is_simd_supported(cairn_simd simd);

/// Sets the widest lanes that CAIRN_SIMD_AUTO may choose from now on: 4, or 8, the default.
CAIRN_API cairn_status cairn_set_simd_width(int width);
/// 4 or 8, as last set.
CAIRN_API int cairn_get_simd_width(void);

/// Opens every definition. Only `cairn_default_*_def()` fills it in, and a definition without it is refused.
typedef struct cairn_def_header {
    uint32_t kind; ///< which definition this is
    uint32_t size; ///< of the definition as the caller was compiled, so that later releases can add fields
} cairn_def_header;

CAIRN_END_DECLS

#endif
