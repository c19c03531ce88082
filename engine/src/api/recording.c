// The public functions of recording.h that make a recording.
#include "api/access.h"
#include "api/file_size.h"
#include "base/memory.h"
#include "persist/join.h"
#include "persist/recorder.h"

cairn_recording *cairn_create_recording(void) {
    cn_begin_call(__func__);
    cairn_recording *recording = cn_allocate_zeroed(sizeof *recording);
    if (!recording) {
        cn_refuse_out_of_memory();
    }
    return recording;
}

void cairn_destroy_recording(cairn_recording *recording) {
    if (!recording) {
        return;
    }
    if (recording->world) {
        cn_stop_recording(recording);
    }
    array_free(recording->out.bytes);
    cn_release(recording, sizeof *recording);
}

cairn_status cairn_start_recording(cairn_world_id world_id, cairn_recording *recording) {
    world *w = cn_change_world(__func__, world_id);
    if (!w || !cn_require_pointer(recording, "recording")) {
        return refusal();
    }
    if (w->recording || recording->world) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "a recording is running already; stop it first");
    }
    return cn_start_recording(w, recording);
}

cairn_status cairn_stop_recording(cairn_world_id world_id) {
    world *w = cn_change_world(__func__, world_id);
    if (!w) {
        return refusal();
    }
    if (!w->recording) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "the world is not being recorded");
    }
    cn_stop_recording(w->recording);
    return CAIRN_OK;
}

/// The recording, or after a refusal an empty one.
static const cairn_recording *read_recording(const char *call, const cairn_recording *recording) {
    static const cairn_recording nothing;
    cn_begin_call(call);
    return cn_require_pointer(recording, "recording") ? recording : &nothing;
}

const uint8_t *cairn_recording_data(const cairn_recording *recording) {
    return read_recording(__func__, recording)->out.bytes.data;
}

size_t cairn_recording_size(const cairn_recording *recording) {
    return read_recording(__func__, recording)->out.bytes.count;
}

cairn_status cairn_recording_discard_data(cairn_recording *recording) {
    cn_begin_call(__func__);
    if (!cn_require_pointer(recording, "recording")) {
        return refusal();
    }
    recording->out.bytes.count = 0;
    return CAIRN_OK;
}

uint64_t cairn_recording_digest(const cairn_recording *recording) {
    return read_recording(__func__, recording)->digest.at_last_step;
}

cairn_status cairn_join_recordings(const cairn_recording_part *parts, int count, cairn_recording *joined) {
    cn_begin_call(__func__);
    if (count < 1) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "there must be at least one part, got %d", count);
    }
    if (!cn_require_pointer(parts, "parts") || !cn_require_pointer(joined, "joined")) {
        return refusal();
    }
    if (joined->world) {
        return cn_refuse(CAIRN_ERROR_INVALID_ARGUMENT, "joined is running; stop it first");
    }
    for (int i = 0; i < count; i++) {
        if (!cn_require_pointer(parts[i].data, "a part's data") || !require_file_size(parts[i].size)) {
            return refusal();
        }
    }
    return cn_join_recordings(parts, count, joined);
}
