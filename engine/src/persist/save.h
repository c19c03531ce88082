// Writing a world as a save. docs/formats.md gives the bytes, and save_format.h the records.
#pragma once

#include "persist/writer.h"

#include <cairn/save.h>

struct cairn_save {
    writer out;
};

/// All zeros leaves nothing out.
typedef struct save_options {
    bool omits_continuation;
    bool omits_geometry;
    const asset_ledger *shared; ///< assets to leave out, or null
} save_options;

/// Appends a whole save to `out`. It can fail only for want of memory, and then refuses and leaves `out` as it was.
cairn_status cn_save_world(const world *w, const save_options *options, writer *out);

/// Appends a copy of a save without its continuation, or refuses.
cairn_status cn_strip_save(const uint8_t *data, size_t size, writer *out);
