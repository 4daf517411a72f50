/* The files of rules/reading/ as the constant tables of extract/tables.h. */
#pragma once

#include "policy/yaml/document.h"

/* The C compiler refuses an unknown key or name, at its line in the YAML. */
Str emit_reading(Loader *loader, const Node *const *files, size_t count);
