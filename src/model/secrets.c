#include "model/secrets.h"

#include "base/limits.h"

void secrets_print(Analysis *analysis, const Process *process, Site site, const Value *text)
{
    if (!(text->taint.kinds & TAINT_PLAINTEXT))
        return;
    Effect *effect = emit(analysis, process, site, EFFECT_ACTION);
    effect->name = STR("secret.print");
    effect->taint = text->taint;
    effect->origin = text->origin;
}

const Value *secrets_member(Analysis *analysis, const Value *member, Str name)
{
    Arena *arena = analysis->arena;
    if (!(member->taint.kinds & TAINT_PLAINTEXT) ||
        analysis_lists(analysis, "secret-members", str_lower(arena, name)))
        return member;
    return value_with_taint(arena, member, taint_derived(member->taint));
}

const Value *secrets_setting(Analysis *analysis, Str file, Str name, const Value *value)
{
    /* What the code itself wrote there is no news to its author. */
    const Value *written = file.len ? table_get(analysis->files, file) : NULL;
    if (!file.len || (written && !(written->taint.kinds & TAINT_PLAINTEXT)) ||
        !analysis_lists(analysis, "secret-variables", name) ||
        !analysis_lists_path(analysis, "unprinted-files", file))
        return value;
    return value_tainted(analysis->arena, value, (Taint){TAINT_PLAINTEXT});
}

void secrets_note(Analysis *analysis, Site site, const Value *value)
{
    FOR_EACH (one, analysis->arena, value) {
        Str text;
        if (!value_known_text(one, &text) || text.len == 0)
            continue;
        if (analysis->secrets.count == LIMIT_EFFECTS)
            budget_fail(analysis->budget, "the code has too many secrets");
        PUSH(analysis->arena, &analysis->secrets, (NotedSecret){text, site, one->origin});
    }
}
