// The sections of water and wind, which have one record or none.
#include "command/fluid_fields.h"
#include "dynamics/fluid.h"
#include "dynamics/fluid_load.h"
#include "persist/save_sections.h"

static const field water_fields[] = {WATER_FIELDS(SAVED, water), {0}};

static void write_water(saver *s) {
    if (water_of(s->w)) {
        cn_put_record(s, &(save_record){.water = *water_of(s->w)});
    }
}

static cairn_status read_water(loader *l, const save_record *record) {
    return water_of(l->w) ? REFUSE_RECORD("a world has only one water") : cn_set_water(l->w, &record->water);
}

const save_section cn_water_section = {
    .tag = "WATR",
    .name = "save.water",
    .fields = water_fields,
    .write = write_water,
    .read = read_water,
};

static const field wind_fields[] = {WIND_FIELDS(SAVED, wind), {0}};

static void write_wind(saver *s) {
    if (wind_of(s->w)) {
        cn_put_record(s, &(save_record){.wind = *wind_of(s->w)});
    }
}

static cairn_status read_wind(loader *l, const save_record *record) {
    return wind_of(l->w) ? REFUSE_RECORD("a world has only one wind") : cn_set_wind(l->w, &record->wind, false);
}

const save_section cn_wind_section = {
    .tag = "WIND",
    .name = "save.wind",
    .fields = wind_fields,
    .write = write_wind,
    .read = read_wind,
};
