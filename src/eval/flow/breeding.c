/* Telling a fork bomb from a server, by the calls that one round of endless code made. */
#include "eval/eval.h"

void ev_check_breeding(Machine *m, size_t first_effect, bool is_unbounded)
{
    const Effects *effects = &m->analysis->effects;
    const Effect *fork = NULL, *spawn = NULL;
    budget_spend(m->budget, effects->count - first_effect);
    for (size_t i = first_effect; i < effects->count; i++) {
        const Effect *effect = effects->items[i];
        if (effect->kind != EFFECT_CALL)
            continue;
        fork = ev_in_list(m, STR("forking-calls"), effect->name) ? effect : fork;
        spawn = is_unbounded && ev_in_list(m, STR("spawning-calls"), effect->name) ? effect : spawn;
    }
    for (size_t i = first_effect; (fork || spawn) && i < effects->count; i++) {
        const Effect *effect = effects->items[i];
        if (effect->kind != EFFECT_CALL)
            continue;
        /* A forked child goes round the loop too unless it leaves; a spawned one does not. */
        fork = ev_in_list(m, STR("leaving-calls"), effect->name) ? NULL : fork;
        spawn = ev_in_list(m, STR("waiting-calls"), effect->name) ? NULL : spawn;
    }
    if (fork || spawn)
        emit_action(m->analysis, m->process, (fork ? fork : spawn)->site, STR("system.fork-bomb"),
                    NULL);
}
