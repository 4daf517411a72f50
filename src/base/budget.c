#include "base/budget.h"

_Thread_local uintptr_t budget_stack_floor;
