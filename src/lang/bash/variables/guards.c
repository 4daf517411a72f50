/* What tests have proved about unknown values. A guard belongs to the value rather than to its
 * name, so it holds for copies, outlives the function that made it, and lapses on assignment. */
#include "lang/bash/variables/variables.h"

/* What is inherited is made afresh each time that it is read, and so goes by its name. */
static Str guard_key(Shell *shell, Str name, const Value *value)
{
    if (value->origin.source)
        return pointer_key(shell, value);
    const Value *holder =
        is_digit(name.ptr[0]) ? shell->state.arguments : table_get(shell->state.variables, name);
    return str_concat(shell->arena, pointer_key(shell, holder), name);
}

void guard_add(Shell *shell, ShellState *state, Str name, const Value *value, const Value *proved)
{
    state->guards = table_set(shell->arena, state->guards, guard_key(shell, name, value), proved);
}

const Value *guarded_value(Shell *shell, Str name, const Value *value)
{
    const Table *guards = shell->state.guards;
    const Value *proved = guards ? table_get(guards, guard_key(shell, name, value)) : NULL;
    return proved ? proved : value;
}
