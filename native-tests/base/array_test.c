// Growable arrays.
#include "base/array.h"
#include "base/memory.h"
#include "support/allocator.h"
#include "support/test.h"

typedef ARRAY(uint32_t) number_array;

TEST("an array keeps its elements, aligned, through a logarithmic number of growths") {
    enum { COUNT = 100000 };
    const allocator_watch *watch = watch_allocations();
    number_array numbers = {0};
    for (uint32_t i = 0; i < COUNT && CHECK(array_reserve(numbers, i + 1)); i++) {
        array_push(numbers, 3 * i);
    }

    CHECK_EQUAL(numbers.count, COUNT);
    for (uint32_t i = 0; i < numbers.count; i++) {
        CHECK_EQUAL(numbers.data[i], 3 * i);
    }
    CHECK_EQUAL((uintptr_t)numbers.data % CACHE_LINE, 0);
    CHECK_AT_MOST(watch->allocation_count, 29); // log(COUNT) / log(1.5)
    CHECK_EQUAL(cairn_get_byte_count(), numbers.capacity * sizeof(uint32_t));

    array_free(numbers);
    CHECK(!numbers.data && numbers.count == 0 && numbers.capacity == 0);
    stop_watching_allocations();
}

TEST("a reservation that fails or is too large changes nothing") {
    watch_allocations();
    number_array numbers = {0};
    CHECK(array_reserve(numbers, 1));
    array_push(numbers, 7);
    raw_array before = numbers.raw;

    CHECK(!array_reserve(numbers, NONE));
    CHECK(!array_reserve(numbers, UINT64_MAX));
    fail_allocations_after(0, 1);
    CHECK(array_reserve(numbers, before.capacity));
    CHECK(!array_reserve(numbers, before.capacity + 1));
    CHECK(numbers.data == before.data && numbers.count == 1 && numbers.capacity == before.capacity);
    CHECK_EQUAL(numbers.data[0], 7);

    array_free(numbers);
    stop_watching_allocations();
}
