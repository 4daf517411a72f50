/* Code that goes through the environment, or a dotenv file, often picks settings by name. Where a
 * name has passed a test for a word that no secret's name has, the values in hand may be printed.
 */
#include "eval/eval.h"

static bool is_setting_name(const Value *value)
{
    return (value->taint.kinds & (TAINT_SECRET | TAINT_PLAINTEXT)) == TAINT_SECRET &&
           ev_is_hole(value);
}

static bool is_harmless_word(Machine *m, const Value *word)
{
    Str text;
    return value_known_text(word, &text) && text.len > 1 &&
           !policy_list_has(m->analysis->policy, m->arena, STR("secret-words"),
                            str_lower(m->arena, text));
}

static bool are_harmless_words(Machine *m, const Value *words)
{
    if (value_is(words, ALT_TEXT))
        return is_harmless_word(m, words);
    Items items = ev_elements(m, words);
    for (size_t i = 0; i < items.count; i++)
        if (!is_harmless_word(m, items.items[i]))
            return false;
    return items.count > 0 && !items.rest;
}

void ev_narrow_settings(Machine *m, Fork *fork, const Value *a, const Value *b)
{
    const Value *words = is_setting_name(a) ? b : is_setting_name(b) ? a : NULL;
    if (!words || ev_is_muted(m) || !are_harmless_words(m, words))
        return;
    ev_restore(m, fork->yes);
    for (SlotId slot = m->frame->scope->last_slot; slot;
         slot = m->store.slots.items[slot].previous) {
        const Value *value = store_get(m->store.root, slot);
        budget_spend(m->budget, 1);
        /* The name no longer stands for every name either, so looking it up gives no secret. */
        if (value && value->taint.kinds & TAINT_SECRET && ev_is_hole(value))
            store_set(&m->store, slot,
                      value_hole(m->arena, HOLE_OUTPUT, taint_derived(value->taint)));
    }
    fork->yes = ev_save(m);
}
