// How much of a long seeded test is run under a sanitizer, which makes it some ten times slower. Other builds run it
// all.
#pragma once

#if defined(__has_feature)
#define HAS_SANITIZER(name) __has_feature(name)
#else
#define HAS_SANITIZER(name) 0
#endif

#if defined(__SANITIZE_THREAD__) || HAS_SANITIZER(thread_sanitizer)
#define IS_THREAD_SANITIZED 1
#else
#define IS_THREAD_SANITIZED 0
#endif

#if defined(__SANITIZE_ADDRESS__) || HAS_SANITIZER(address_sanitizer) || IS_THREAD_SANITIZED
#define IS_SANITIZED 1
#else
#define IS_SANITIZED 0
#endif

/// A count of random rounds, or a quarter of it under a sanitizer. Not for rounds of damaged input or failed
/// allocation, whose faults may show only to the address sanitizer.
#define FEWER_IF_SANITIZED(count) (IS_SANITIZED ? ((count) + 3) / 4 : (count))

/// The stride through such cases where they start no thread, and so have little to show the thread sanitizer.
enum { THREADLESS_STRIDE = IS_THREAD_SANITIZED ? 11 : 1 };
