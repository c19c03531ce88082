// The clock behind the stage profile. No result depends on it.
#pragma once

/// Milliseconds since some fixed moment.
double cn_clock_milliseconds(void);
