/* Following a project's own tasks, such as `make clean`, into the commands that they run. */
#pragma once

#include "model/analysis.h"
#include "tasks/readers.h"

/* Records what the tasks surely do. What cannot be resolved in them is left out, doubt and gaps
 * alike, as it would be for a program that we cannot see into. Returns whether a task was found,
 * and adds to `printed` the taint of what it prints. */
bool follow_tasks(Analysis *analysis, const Process *process, Site site, TaskReader *reader,
                  const TaskRequest *request, Taint *printed);
