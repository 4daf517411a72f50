#pragma once

#include "tasks/task.h"

TaskReader make_run;
