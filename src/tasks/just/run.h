#pragma once

#include "tasks/task.h"

TaskReader just_run;
