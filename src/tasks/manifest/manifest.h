#pragma once

#include "tasks/manifest/tree.h"
#include "tasks/task.h"

/* By the file's extension; TOML if it has none. NULL if it does not parse. */
const Manifest *manifest_read(TaskHost *host, const TaskFile *file);
