/* Named commands in a manifest: package.json's `scripts`, and its like in other ecosystems. */
#pragma once

#include "tasks/task.h"

TaskReader scripts_run;
/* Python's, each of which is `module:function`. */
TaskReader entry_points_run;
