/* The formats that have `[sections]`. Neither refuses anything: what is amiss is passed over. */
#pragma once

#include "base/budget.h"
#include "tasks/manifest/tree.h"

Manifest *toml_read(Arena *arena, Budget *budget, Str text);
Manifest *ini_read(Arena *arena, Budget *budget, Str text);
