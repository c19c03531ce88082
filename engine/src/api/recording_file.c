// Writing a recording to a file. It is the engine's only use of files, and is linked only into a host that calls it.
#include "api/access.h"
#include "persist/recorder.h"

#include <stdio.h>

cairn_status cairn_save_recording_to_file(const cairn_recording *recording, const char *path) {
    cn_begin_call(__func__);
    if (!cn_require_pointer(recording, "recording") || !cn_require_pointer(path, "path")) {
        return refusal();
    }
    FILE *file = fopen(path, "wb");
    if (!file) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "path cannot be opened for writing, got '%s'", path);
    }
    size_t size = recording->out.bytes.count;
    bool is_written = size == 0 || fwrite(recording->out.bytes.data, 1, size, file) == size;
    if (fclose(file) != 0 || !is_written) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "path did not take all %zu bytes, got '%s'", size, path);
    }
    return CAIRN_OK;
}
