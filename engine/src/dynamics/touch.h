// Reading what a touching contact holds, in the world's terms.
#pragma once

#include "state/world.h"

#include <cairn/body.h>

/// The offset of one of a manifold's points from its centre.
vec3 cn_point_offset(const manifold_record *record, uint32_t point);

/// Where a manifold's centre is, given B's pose.
cairn_position cn_manifold_center(const world *w, const contact *c, const manifold_record *record);

/// The triangle of A that a touching contact is on, or -1.
int32_t cn_contact_triangle(const world *w, const contact *c);

cairn_contact_data cn_contact_data(const world *w, const contact *c);

/// Writes up to `capacity` of a body's contacts, or only one shape's unless that is NONE. Returns how many there are.
int cn_list_contacts(const world *w, uint32_t body_index, uint32_t shape_index, cairn_contact_data *contacts,
                     int capacity);

cairn_contact_end_event cn_participants(const world *w, const contact *c);

/// The event for one manifold.
cairn_contact_event cn_describe_manifold(const world *w, const contact *c);

/// The event for a pair that touches, in however many places.
cairn_contact_event cn_describe_touch(const world *w, const contact *pair);
