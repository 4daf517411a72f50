/* The formats of task files. */
#pragma once

#include "tasks/task.h"

TaskReader scripts_run, make_run, just_run, taskfile_run, tox_run;
/* Python's, each of which is `module:function`. */
TaskReader entry_points_run;

/* NULL if no format has that name. */
TaskReader *task_reader(Str format);
