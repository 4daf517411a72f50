#pragma once

#include "tasks/task.h"

TaskReader taskfile_run;
