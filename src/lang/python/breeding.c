/* Telling a fork bomb from a server, by the calls that one round of endless code made. */
#include "lang/python/interpret.h"

static bool is_listed(Machine *m, const char *list, const Effect *call)
{
    return policy_list_has(m->analysis->policy, m->arena, str_of(list), call->name);
}

void py_check_breeding(Machine *m, size_t first_effect, bool is_unbounded)
{
    const Effects *effects = &m->analysis->effects;
    const Effect *fork = NULL, *spawn = NULL;
    budget_spend(m->budget, effects->count - first_effect);
    for (size_t i = first_effect; i < effects->count; i++) {
        const Effect *effect = effects->items[i];
        if (effect->kind != EFFECT_CALL)
            continue;
        fork = is_listed(m, "forking-calls", effect) ? effect : fork;
        spawn = is_unbounded && is_listed(m, "spawning-calls", effect) ? effect : spawn;
    }
    for (size_t i = first_effect; (fork || spawn) && i < effects->count; i++) {
        const Effect *effect = effects->items[i];
        if (effect->kind != EFFECT_CALL)
            continue;
        /* A forked child goes round the loop too unless it leaves; a spawned one does not. */
        fork = is_listed(m, "leaving-calls", effect) ? NULL : fork;
        spawn = is_listed(m, "waiting-calls", effect) ? NULL : spawn;
    }
    if (fork || spawn)
        emit_action(m->analysis, m->process, (fork ? fork : spawn)->site, STR("system.fork-bomb"),
                    NULL);
}
