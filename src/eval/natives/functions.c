/* Natives that make functions, or stand for operators. */
#include "eval/eval.h"

static const Value *make_partial(Machine *m, const Call *call)
{
    const Value *callee = ev_argument(call, 0, NULL);
    return callee ? ev_partial(m, callee, ev_call_after(call, 1)) : NULL;
}

static const Value *operate(Machine *m, const Call *call)
{
    const Values *args = &call->args.positional;
    return args->count == 2 ? ev_binary(m, call->name, args->items[0], args->items[1]) : NULL;
}

const NamedNative ev_function_natives[] = {
    {STR_INIT("partial"), make_partial},
    {STR_INIT("+"), operate},
    {STR_INIT("/"), operate},
    {STR_INIT("send"), ev_send, NATIVE_OF_LIST},
    {{0}},
};
