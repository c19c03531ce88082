// What every query of 2d.h does once it has put its arguments in metres.
#pragma once

#include "api/asking.h"
#include "api/planar_access.h"

/// Checks the lengths of a query and asks it, unless something was refused. Releases its geometry.
void cn_ask_planar(planar_call *call, query *q, query_answer *answer);

/// The same for FORM_LIST. Returns how many hits there are.
int cn_ask_planar_for_list(planar_call *call, query *q, const list_layout *layout, void *items, int capacity);
