/* Code that goes through the environment, or a dotenv file, often picks settings by name. Where a
 * name has passed a test for a word that no secret's name has, the values in hand may be printed.
 */
#include "eval/eval.h"

static bool is_setting_name(const Value *value)
{
    return (value->taint.kinds & (TAINT_SECRET | TAINT_PLAINTEXT)) == TAINT_SECRET &&
           ev_is_hole(value);
}

bool ev_picks_settings(Machine *m, const Value *a, const Value *b)
{
    const Value *words = is_setting_name(a) ? b : is_setting_name(b) ? a : NULL;
    if (!words || ev_is_muted(m))
        return false;
    Items items = value_is(words, ALT_TEXT) ? (Items){&words, .count = 1} : ev_elements(m, words);
    for (size_t i = 0; i < items.count; i++) {
        Str word;
        if (!value_known_text(items.items[i], &word) || word.len <= 1 ||
            ev_in_list(m, STR("secret-words"), str_lower(m->arena, word)))
            return false;
    }
    return items.count > 0 && !items.rest;
}

/* The name no longer stands for every name either, so looking it up gives no secret. */
const Value *ev_as_setting(Machine *m, const Value *value)
{
    return value_hole(m->arena, HOLE_OUTPUT, taint_derived(ev_taint_within(m, value)));
}

void ev_narrow_settings(Machine *m, Fork *fork, const Value *a, const Value *b)
{
    if (!ev_picks_settings(m, a, b))
        return;
    ev_restore(m, fork->yes);
    for (SlotId slot = m->frame->scope->last_slot; slot; slot = ev_slot(m, slot)->previous) {
        const Value *value = store_get(m->store.root, slot);
        budget_spend(m->budget, 1);
        if (value && value->taint.kinds & TAINT_SECRET && ev_is_hole(value))
            store_set(&m->store, slot, ev_as_setting(m, value));
    }
    fork->yes = ev_save(m);
}
