/* The formats of task files. */
#pragma once

#include "tasks/task.h"

/* NULL if no format has that name. */
TaskReader *task_reader(Str format);
