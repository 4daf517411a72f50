#include "os/stack.h"

#include <pthread.h>
#include <stdbool.h>
#ifdef __linux__
#include <sys/auxv.h>
#include <sys/resource.h>
#endif

#include "base/budget.h"
#include "base/limits.h"

typedef struct {
    uintptr_t low, high;
} StackBounds;

static bool holds(StackBounds stack, uintptr_t address)
{
    return stack.low < address && address < stack.high;
}

#if defined(__linux__)
static StackBounds measure(uintptr_t here)
{
    /* For the first thread, the C library would parse /proc/self/maps. The kernel puts the
     * program's name at the top of that stack, and it lies within a page of it. */
    struct rlimit limit;
    uintptr_t top = getauxval(AT_EXECFN) + 4 * KIB;
    if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < top &&
        holds((StackBounds){top - limit.rlim_cur, top}, here))
        return (StackBounds){top - limit.rlim_cur, top};

    pthread_attr_t attributes;
    void *low = NULL;
    size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &low, &size);
        pthread_attr_destroy(&attributes);
    }
    return (StackBounds){(uintptr_t)low, (uintptr_t)low + size};
}
#elif defined(__APPLE__)
static StackBounds measure(uintptr_t here)
{
    (void)here;
    uintptr_t top = (uintptr_t)pthread_get_stackaddr_np(pthread_self());
    return (StackBounds){top - pthread_get_stacksize_np(pthread_self()), top};
}
#else
static StackBounds measure(uintptr_t here)
{
    (void)here;
    return (StackBounds){0};
}
#endif

void stack_guard(void)
{
    static _Thread_local StackBounds stack;
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    if (!stack.high)
        stack = measure(here);
    budget_stack_floor = holds(stack, here) ? stack.low + LIMIT_STACK_RESERVE : 0;
}
