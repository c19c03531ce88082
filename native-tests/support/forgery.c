#include "support/forgery.h"

#include "persist/format.h"

void repair_checksums(uint8_t *bytes, size_t size) {
    uint64_t checksum = hash_bytes(HASH_START, bytes, FILE_HEADER_SIZE);
    for (size_t start = FILE_HEADER_SIZE; start + RECORD_OVERHEAD <= size;) {
        uint32_t payload_size;
        memcpy(&payload_size, bytes + start + sizeof(uint32_t), sizeof payload_size);
        if (payload_size > size - start - RECORD_OVERHEAD) {
            return;
        }
        checksum = hash_bytes(checksum, bytes + start, RECORD_HEADER_SIZE + payload_size);
        memcpy(bytes + start + RECORD_HEADER_SIZE + payload_size, &checksum, sizeof(uint32_t));
        start += RECORD_OVERHEAD + payload_size;
    }
}
