/* One deterministic counter of work, shared by every stage of a check. Running out jumps to the
 * entry point, as running out of memory does, so no caller can forget to stop. */
#pragma once

#include <setjmp.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t steps, depth; /* what is left */
    jmp_buf *spent;
    const char *cause; /* set on the jump */
} Budget;

/* No recursion starts below this address of the thread's stack; see os/stack.h. Zero if unknown. */
extern _Thread_local uintptr_t budget_stack_floor;

static inline _Noreturn void budget_fail(Budget *budget, const char *cause)
{
    budget->cause = cause;
    longjmp(*budget->spent, 1);
}

static inline void budget_spend(Budget *budget, size_t steps)
{
    if (steps > budget->steps)
        budget_fail(budget, "the code takes too many steps to analyse");
    budget->steps -= steps;
}

/* For scanning or comparing text; copying is already bounded by the arena. */
static inline void budget_spend_bytes(Budget *budget, size_t bytes)
{
    budget_spend(budget, 1 + bytes / 32);
}

/* Every recursive function brackets itself with these two. */
static inline void budget_enter(Budget *budget)
{
    if (budget->depth == 0)
        budget_fail(budget, "the code is nested too deeply");
    if ((uintptr_t)__builtin_frame_address(0) < budget_stack_floor)
        budget_fail(budget, "the code is nested too deeply for this thread's stack");
    budget->depth--;
    budget_spend(budget, 1);
}

static inline void budget_leave(Budget *budget)
{
    budget->depth++;
}
