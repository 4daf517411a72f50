#include "report/traits.h"

/* What an effect's `name` and `text` are called. */
static const struct {
    const char *name, *text;
} labels[EFFECT_KINDS] = {
    [EFFECT_CONNECT] = {NULL, "url"},    [EFFECT_EVAL] = {"language", "code"},
    [EFFECT_IMPORT] = {"name"},          [EFFECT_CALL] = {"name"},
    [EFFECT_SETENV] = {"name", "value"}, [EFFECT_ACTION] = {"name", "target"},
    [EFFECT_GAP] = {"name", "cause"},
};

Traits effect_texts(Arena *arena, const Effect *effect)
{
    const Trait all[] = {
        {labels[effect->kind].name, effect->name},
        {"path", path_spelt(arena, effect->platform, effect->path)},
        {"host", effect->host},
        {"port", effect->port},
        {labels[effect->kind].text, effect->text},
        {"source_host", effect->taint.host},
    };
    Traits texts = {0};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i].name && all[i].text.len)
            PUSH(arena, &texts, (Trait){all[i].name, text_display(arena, all[i].text)});
    return texts;
}

Traits effect_flags(Arena *arena, const Effect *effect)
{
    const struct {
        const char *name;
        bool set;
    } all[] = {
        {"recursive", effect->recursive}, {"listing", effect->listing},
        {"resolved", effect->resolved},   {"privileged", effect->privileged},
        {"remote", effect->remote},       {"guessed", effect->guessed},
    };
    Traits flags = {0};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        if (all[i].set)
            PUSH(arena, &flags, (Trait){all[i].name});
    return flags;
}

StrVec effect_taints(Arena *arena, const Effect *effect)
{
    StrVec names = {0};
    for (unsigned rest = effect->taint.kinds & ~(unsigned)TAINT_ASSUMED; rest; rest &= rest - 1)
        PUSH(arena, &names, str_of(taint_name(rest & -rest)));
    return names;
}
