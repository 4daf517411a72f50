/* Filters that work on whole values, or on all of them together. */
#include "model/apply/frame.h"
#include "model/files.h"
#include "model/made.h"
#include "model/nested.h"

static Values slice(Values values, size_t start, size_t end)
{
    end = end > values.count ? values.count : end;
    return start < end ? (Values){values.items + start, end - start, end - start} : (Values){0};
}

static size_t first_matching(Arena *arena, Values values, Str globs)
{
    size_t at = 0;
    while (at < values.count &&
           !matches_globs(value_as_text(arena, values.items[at])->alts[0].text, globs))
        at++;
    return at;
}

static Values or_default(Values input, Values fallback)
{
    for (size_t i = 0; i < input.count; i++)
        if (input.items[i]->count > 1 || input.items[i]->alts[0].kind != ALT_NONE)
            return input;
    return fallback;
}

static const Value *join_paths(Frame *frame, Values parts)
{
    Arena *arena = frame->arena;
    const Value *path = NULL;
    for (size_t i = 0; i < parts.count; i++) {
        const Value *part = value_as_text(arena, parts.items[i]), *joined = NULL;
        budget_spend(frame->analysis->budget, path ? path->count * part->count : 1);
        for (size_t j = 0; path && j < path->count; j++) {
            const Value *folder = value_tainted(arena, value_alt(arena, path, j), part->taint);
            for (size_t k = 0; k < part->count; k++) {
                Str text = path_join(arena, folder->alts[0].text, part->alts[k].text);
                const Value *one = value_text_like(arena, folder, text);
                if (!folder->origin.source)
                    one = value_from(arena, one, value_alt(arena, part, k)->origin);
                joined = value_join(arena, joined, one);
            }
        }
        path = path ? joined : part;
    }
    return path;
}

/* Leading `K=V` words become one dictionary, which `run` takes for the environment. */
static Values gather_assignments(Arena *arena, Values words)
{
    Values keys = {0}, items = {0}, result = {0};
    for (; keys.count < words.count;) {
        const Value *word = value_as_text(arena, words.items[keys.count]), *value = NULL;
        Str name = str_slice(word->alts[0].text, 0, str_find_byte(word->alts[0].text, '='));
        if (name.len == word->alts[0].text.len || name.len == 0 || text_has(name, '/'))
            break;
        for (size_t i = 0; i < word->count; i++)
            value = value_join(
                arena, value,
                value_text_like(arena, word, str_skip(word->alts[i].text, name.len + 1)));
        PUSH(arena, &keys, value_text(arena, name));
        PUSH(arena, &items, value);
    }
    if (keys.count == 0)
        return words;
    PUSH(arena, &result, value_dict(arena, keys.items, items.items, keys.count, NULL));
    for (size_t i = keys.count; i < words.count; i++)
        PUSH(arena, &result, words.items[i]);
    return result;
}

static const Value *read_file(Frame *frame, const Value *path, unsigned flags)
{
    Str text;
    const Value *contents =
        !frame->call && value_known_text(path, &text) && str_is(text, "-")
            ? process_input(frame->analysis, frame->process)
            : files_read(frame->analysis, frame->process, frame->site, path, flags);
    frame->gathered = taint_join(frame->gathered, contents->taint);
    return contents;
}

/* `@file`, `name=@file` or `name=<file`, perhaps followed by `;type=…`. */
static const Value *at_file(Frame *frame, const Value *word)
{
    Str path = value_as_text(frame->arena, word)->alts[0].text;
    if (!str_take(&path, STR("@"))) {
        size_t at = 0;
        while (is_word(str_at(path, at)) || (at < path.len && strchr("-.[]", path.ptr[at])))
            at++;
        path = str_skip(path, at);
        if (!str_take(&path, STR("=@")) && !str_take(&path, STR("=<")))
            return word;
    }
    return read_file(frame, value_text_like(frame->arena, word, str_cut(&path, ';')), 0);
}

static const Value *load(Frame *frame, const Value *path, bool written_only)
{
    const Value *contents = NULL;
    path = files_resolve(frame->analysis, frame->process, path);
    for (size_t i = 0; i < path->count; i++) {
        if (written_only && !table_get(frame->analysis->files, path->alts[i].text))
            continue;
        Values seen = nested_contents(frame->analysis, frame->process, path->alts[i].text);
        contents = value_join(frame->arena, contents, values_any(frame->arena, seen));
    }
    return contents;
}

static const Value *variable(Frame *frame, const Value *name, bool known_only)
{
    Str text = value_as_text(frame->arena, name)->alts[0].text;
    const Value *value = environment_get(frame->analysis, frame->process, text);
    if (text_has(text, HOLE_ENVIRONMENT) && name->taint.kinds & TAINT_SECRET)
        return environment_whole(frame->analysis); /* each name in turn */
    bool blank = value->count == 1 && !value->taint.kinds && value->alts[0].kind == ALT_TEXT &&
                 str_is(value->alts[0].text, (const char[]){HOLE_ENVIRONMENT, 0});
    if (value->alts[0].kind == ALT_NONE || (known_only && blank))
        return NULL;
    return value->origin.source ? value : value_from(frame->arena, value, frame->site);
}

static Taint header_taint(Frame *frame, const Value *name, Taint taint)
{
    /* In a file of headers, those that are written out in full hold no key. */
    Str lines = value_as_text(frame->arena, name)->alts[0].text;
    bool is_auth = false;
    while (lines.len) {
        Str line = str_cut(&lines, '\n'), rest = line;
        Str header = str_lower(frame->arena, str_trim(str_cut(&rest, ':')));
        if (policy_list_has(frame->analysis->policy, frame->arena, STR("auth-headers"), header))
            is_auth = true;
        else if (!text_is_known(line))
            return taint;
    }
    taint.kinds &= is_auth ? ~(unsigned)TAINT_CLOUD_KEY : ~0U;
    return taint;
}

static const Value *outside_auth(Frame *frame, const Value *headers)
{
    if (headers->alts[0].kind != ALT_DICT)
        return value_with_taint(frame->arena, headers,
                                header_taint(frame, headers, headers->taint));
    const Items *dict = headers->alts[0].items;
    Taint taint = {headers->taint.kinds & ~(unsigned)TAINT_CLOUD_KEY};
    for (size_t i = 0; i < dict->count; i++)
        taint = taint_join(taint, header_taint(frame, dict->keys[i], dict->items[i]->taint));
    return value_with_taint(frame->arena, headers,
                            dict->rest ? taint_join(taint, dict->rest->taint) : taint);
}

static const Value *member(Arena *arena, const Value *value, const Value *key)
{
    Alt alt = value->alts[0];
    int64_t index;
    if (alt.kind == ALT_DICT)
        return items_lookup(arena, alt.items, key);
    if (alt.kind == ALT_OBJECT) {
        const Value *attribute =
            table_get(alt.object->attributes, value_as_text(arena, key)->alts[0].text);
        return attribute ? value_tainted(arena, attribute, value->taint) : NULL;
    }
    if (alt.kind == ALT_LIST && value_known_number(key, &index))
        return index >= 0 && (size_t)index < alt.items->count ? alt.items->items[index]
                                                              : alt.items->rest;
    return NULL;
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

/* Filters that give at most one value for each alternative. */
static const Value *filter_alt(Frame *frame, Filter filter, const Value *one, const Value *argument)
{
    Arena *arena = frame->arena;
    Alt alt = one->alts[0];
    Str text = argument ? value_as_text(arena, argument)->alts[0].text : (Str){0};
    Taint taint = one->taint;
    if (alt.kind == ALT_NONE)
        return NULL;
    switch (filter) {
    case FILTER_ABSOLUTE:
        return files_resolve(frame->analysis, frame->process, one);
    case FILTER_CONTENTS:
    case FILTER_TREE:
        return read_file(frame, one, filter == FILTER_TREE ? FILE_RECURSIVE : 0);
    case FILTER_AT_FILE:
        return at_file(frame, one);
    case FILTER_LOAD:
    case FILTER_WRITTEN:
        return load(frame, one, filter == FILTER_WRITTEN);
    case FILTER_TOKEN:
        if (taint.kinds & TAINT_SECRET)
            taint.kinds = (taint.kinds & ~(unsigned)TAINT_SECRET) | TAINT_CLOUD_KEY;
        return value_with_taint(arena, one, taint);
    case FILTER_ENV:
    case FILTER_SETTING:
        return variable(frame, one, filter == FILTER_SETTING);
    case FILTER_OPAQUE:
        return value_from(arena, value_hole(arena, HOLE_OUTPUT, taint), one->origin);
    case FILTER_TAINT:
        return value_tainted(arena, one, (Taint){taint_from_name(text)});
    case FILTER_TAINTED:
        return taint.kinds & taint_from_name(text) ? one : NULL;
    case FILTER_NOT_MADE:
        return made_has(frame->analysis, text, alt_of(value_as_text(arena, one)).text) ? NULL : one;
    case FILTER_UNTAINT:
        taint.kinds &= ~taint_from_name(text);
        return value_with_taint(arena, one,
                                taint.kinds & TAINT_NETWORK ? taint : (Taint){taint.kinds});
    case FILTER_OUTSIDE_AUTH:
        return outside_auth(frame, one);
    case FILTER_KEY:
        return argument ? member(arena, one, argument) : NULL;
    case FILTER_LOOKUP:
        return alt.kind == ALT_TEXT ? lookup_setting(frame, one, text) : NULL;
    case FILTER_KEYS:
        return alt.kind == ALT_DICT ? value_list(arena, alt.items->keys, alt.items->count, NULL)
                                    : NULL;
    case FILTER_AS:
        return value_from(
            arena,
            value_object(arena, text,
                         table_set(arena, NULL, STR("text"), value_as_text(arena, one)), taint),
            one->origin);
    case FILTER_IS:
        return has_type(alt, text) ? one : NULL;
    default: /* `items`: a dictionary gives its values */
        return alt.kind == ALT_DICT
                   ? value_list(arena, alt.items->items, alt.items->count, alt.items->rest)
                   : one;
    }
}

static Values filter_each(Frame *frame, Filter filter, Values input, const Value *argument)
{
    Arena *arena = frame->arena;
    if (filter == FILTER_CONTENTS || filter == FILTER_TREE || filter == FILTER_AS)
        input = values_flatten(arena, input);
    Values output = {0};
    for (size_t i = 0; i < input.count; i++) {
        const Value *result = NULL;
        for (size_t j = 0; j < input.items[i]->count; j++)
            result = value_join(
                arena, result,
                filter_alt(frame, filter, value_alt(arena, input.items[i], j), argument));
        if (result)
            PUSH(arena, &output, result);
    }
    return filter == FILTER_ITEMS || filter == FILTER_KEYS ? values_flatten(arena, output) : output;
}

Values filter_apply(Frame *frame, Filter filter, Values input, Values arguments)
{
    Arena *arena = frame->arena;
    const Value *argument = values_any(arena, arguments);
    Str text = argument ? value_as_text(arena, argument)->alts[0].text : (Str){0};
    int64_t number = 0;
    Values output;
    if (input.count == 0 && filter != FILTER_DEFAULT && filter != FILTER_LIST &&
        filter != FILTER_ECHO)
        return input;
    if (text_filter_apply(frame, filter, input, text, &output))
        return output;
    str_to_int(text, &number);
    switch (filter) {
    case FILTER_FIRST:
    case FILTER_NTH:
        return slice(input, (size_t)number, (size_t)number + 1);
    case FILTER_LAST:
        return slice(input, input.count - 1, input.count);
    case FILTER_SKIP:
        return slice(input, (size_t)number, input.count);
    case FILTER_BUT_LAST:
        return slice(input, 0, input.count - 1);
    case FILTER_FROM:
        return slice(input, first_matching(arena, input, text) + 1, input.count);
    case FILTER_UNTIL:
        return slice(input, 0, first_matching(arena, input, text));
    case FILTER_SKIP_WHILE:
        while (input.count && first_matching(arena, slice(input, 0, 1), text) == 0)
            input = slice(input, 1, input.count);
        return input;
    case FILTER_DEFAULT:
        return or_default(input, arguments);
    case FILTER_JOIN:
        input = values_flatten(arena, input);
        return values_one(arena, value_join_texts(arena, input.items, input.count, text));
    case FILTER_JOIN_PATH:
        return values_one(arena, join_paths(frame, values_flatten(arena, input)));
    case FILTER_ECHO:
        return values_one(arena, format_echo(frame, input));
    case FILTER_PRINTF:
        return values_one(arena, format_printf(frame, input));
    case FILTER_ASSIGNMENTS:
        return gather_assignments(arena, input);
    case FILTER_TR:
    case FILTER_FIELDS:
    case FILTER_CHARACTERS:
    case FILTER_HEAD:
    case FILTER_TAIL:
    case FILTER_GREP:
    case FILTER_SED:
        return line_filter_apply(frame, filter, input, arguments);
    case FILTER_LIST:
        return values_one(arena, value_list(arena, input.items, input.count, NULL));
    case FILTER_MANY:
        return values_one(arena, value_list(arena, NULL, 0, values_any(arena, input)));
    default:
        return filter_each(frame, filter, input, argument);
    }
}
