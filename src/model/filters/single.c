/* Filters that keep each alternative, drop it, or make one other value of it. */
#include "model/files.h"
#include "model/filters/filters.h"
#include "model/made.h"
#include "model/nested.h"
#include "model/paths.h"
#include "value/items.h"

static bool has_quality(ModelFrame *frame, const Value *one, Quality quality)
{
    if (quality == WHERE_OUTSIDE) {
        FOR_ALTS (path, files_resolve(frame->analysis, frame->process, one))
            if (paths_outside(frame->analysis, path->text))
                return true;
        return false;
    }
    Str text = value_summary(frame->arena, one);
    if (quality == WHERE_INHERITED)
        return !(one->taint.kinds & ~(unsigned)TAINT_ASSUMED) &&
               str_equal(text, text_of_mark(HOLE_ENVIRONMENT));
    return quality == WHERE_KNOWN ? !text_has_open_hole(text) : text_is_unknown(text);
}

static bool has_type(Alt alt, Str types)
{
    Str type = alt.kind == ALT_OBJECT ? alt.object->type
               : alt.kind == ALT_TEXT ? STR("text")
               : alt.kind == ALT_LIST ? STR("list")
               : alt.kind == ALT_DICT ? STR("dict")
                                      : STR("");
    return type.len && matches_globs(type, types);
}

static bool passes(ModelFrame *frame, const Value *one, const FilterUse *use)
{
    if (use->filter == FILTER_MADE)
        return made_has(frame->analysis, use->argument, value_summary(frame->arena, one));
    return use->filter == FILTER_WHERE ? has_quality(frame, one, use->mode)
           : use->filter == FILTER_IS  ? has_type(alt_of(one), use->argument)
                                       : one->taint.kinds & taint_from_name(use->argument);
}

static const Value *variable(ModelFrame *frame, const Value *name)
{
    Str text = value_summary(frame->arena, name);
    if (text_has(text, HOLE_ENVIRONMENT) && name->taint.kinds & TAINT_SECRET)
        return environment_whole(frame->analysis); /* each name in turn */
    const Value *value = value_drop_kind(
        frame->arena, environment_get(frame->analysis, frame->process, text), ALT_NONE);
    return value ? value_or_from(frame->arena, value, frame->site) : NULL;
}

/* In a file of headers, those that are written out in full hold no key. */
static bool is_authorisation(Alt headers, const void *context)
{
    const ModelFrame *frame = context;
    bool found = false;
    for (Str lines = headers.text; lines.len;) {
        Str line = str_cut(&lines, '\n'), rest = line;
        Str header = str_lower(frame->arena, str_trim(str_cut(&rest, ':')));
        if (analysis_lists(frame->analysis, "auth-headers", header))
            found = true;
        else if (!text_is_known(line))
            return false;
    }
    return found;
}

static Taint header_taint(ModelFrame *frame, const Value *name, Taint taint)
{
    if (value_all(value_as_text(frame->arena, name), is_authorisation, frame))
        taint.kinds &= ~(unsigned)TAINT_CLOUD_KEY;
    return taint;
}

static Taint outside_auth(ModelFrame *frame, const Value *headers)
{
    if (alt_of(headers).kind != ALT_DICT)
        return header_taint(frame, headers, headers->taint);
    const Items *dict = alt_of(headers).items;
    Taint taint = {headers->taint.kinds & ~(unsigned)TAINT_CLOUD_KEY};
    for (size_t i = 0; i < dict->count; i++)
        taint = taint_join(taint, header_taint(frame, dict->keys[i], dict->items[i]->taint));
    return dict->rest ? taint_join(taint, dict->rest->taint) : taint;
}

static const Value *member(Arena *arena, const Value *one, const FilterUse *use)
{
    Alt alt = alt_of(one);
    int64_t index;
    if (alt.kind == ALT_DICT)
        return items_lookup(arena, alt.items,
                            use->key ? use->key : value_text(arena, use->argument));
    if (alt.kind == ALT_LIST)
        return str_to_int(use->argument, &index) ? list_at(arena, alt.items, &index) : NULL;
    const Value *attribute =
        alt.kind == ALT_OBJECT ? table_get(alt.object->attributes, use->argument) : NULL;
    return attribute ? value_tainted(arena, attribute, one->taint) : NULL;
}

static const Value *filtered(ModelFrame *frame, const Value *one, const FilterUse *use)
{
    Arena *arena = frame->arena;
    Alt alt = alt_of(one);
    Taint taint = one->taint;
    switch (use->filter) {
    case FILTER_PATH:
        return files_resolve(frame->analysis, frame->process, one);
    case FILTER_READ:
        return use->mode > READ_TREE
                   ? nested_seen(frame->analysis, frame->process, one, use->mode == READ_WRITTEN)
                   : frame_read(frame, one, use->mode == READ_TREE ? FILE_RECURSIVE : 0);
    case FILTER_ENV:
        return variable(frame, one);
    case FILTER_OPAQUE:
        return value_text_like(arena, one, text_of_mark(HOLE_OUTPUT));
    case FILTER_TAINT:
        if (!use->negated)
            return value_tainted(arena, one, (Taint){taint_from_name(use->argument)});
        taint.kinds &= ~taint_from_name(use->argument);
        return value_with_taint(arena, one,
                                taint.kinds & TAINT_NETWORK ? taint : (Taint){taint.kinds});
    case FILTER_OUTSIDE_AUTH:
        return value_with_taint(arena, one, outside_auth(frame, one));
    case FILTER_KEY:
        return member(arena, one, use);
    case FILTER_KEYS:
        return alt.kind == ALT_DICT ? value_list(arena, alt.items->keys, alt.items->count, NULL)
                                    : NULL;
    case FILTER_ITEMS:
        return alt.kind == ALT_DICT
                   ? value_list(arena, alt.items->items, alt.items->count, alt.items->rest)
                   : one;
    case FILTER_AS:
        return value_from(
            arena,
            value_object(arena, use->argument,
                         table_set(arena, NULL, STR("text"), value_as_text(arena, one)), taint),
            one->origin);
    default:
        return passes(frame, one, use) != use->negated ? one : NULL;
    }
}

void filter_single(ModelFrame *frame, const Value *one, const void *use, Values *row)
{
    const Value *result = alt_of(one).kind == ALT_NONE ? NULL : filtered(frame, one, use);
    if (result)
        PUSH(frame->arena, row, result);
}
