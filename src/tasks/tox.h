#pragma once

#include "tasks/task.h"

TaskReader tox_run;
