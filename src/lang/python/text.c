/* The methods of text and bytes. The receiver is one text, which may have holes. */
#include "lang/python/interpret.h"

static Str receiver(Machine *m, const Call *call)
{
    Str text = call->args.self->alts[0].text;
    budget_spend_bytes(m->budget, text.len);
    return text;
}

static const Value *result_text(Machine *m, const Call *call, Str text)
{
    return value_text_like(m->arena, call->args.self, text);
}

/* False if the argument is there but is not one known text. An absent one leaves `*text` alone. */
static bool text_argument(const Call *call, size_t position, const char *keyword, Str *text)
{
    const Value *value = py_argument(call, position, keyword);
    return !value || value->alts[0].kind == ALT_NONE || value_known_text(value, text);
}

static size_t limit_argument(const Call *call, size_t position, const char *keyword)
{
    const Value *value = py_argument(call, position, keyword);
    int64_t limit = -1;
    return value && value_known_number(value, &limit) && limit >= 0 ? (size_t)limit : SIZE_MAX;
}

static const Value *same_text(Machine *m, const Call *call)
{
    (void)m;
    return call->args.self;
}

static const Value *strip(Machine *m, const Call *call)
{
    Str text = receiver(m, call), set = STR(" \t\n\r\v\f");
    if (!text_argument(call, 0, NULL, &set))
        return NULL;
    budget_spend_bytes(m->budget, text.len * (set.len / 32));
    while (call->name.ptr[0] != 'r' && text.len && text_has(set, text.ptr[0]))
        text = str_skip(text, 1);
    while (call->name.ptr[0] != 'l' && text.len && text_has(set, text.ptr[text.len - 1]))
        text.len--;
    return result_text(m, call, text);
}

static const Value *remove_affix(Machine *m, const Call *call)
{
    Str text = receiver(m, call), affix = {0};
    if (!text_argument(call, 0, NULL, &affix))
        return NULL;
    if (str_is(call->name, "removeprefix"))
        str_take(&text, affix);
    else if (str_ends(text, affix))
        text.len -= affix.len;
    return result_text(m, call, text);
}

static const Value *change_case(Machine *m, const Call *call)
{
    Str text = str_lower(m->arena, receiver(m, call)), original = call->args.self->alts[0].text;
    char *changed = (char *)text.ptr;
    bool all = str_is(call->name, "upper"), swap = str_is(call->name, "swapcase");
    bool words = str_is(call->name, "title"), first = str_is(call->name, "capitalize");
    for (size_t i = 0; i < text.len; i++)
        if (all || (swap && original.ptr[i] == changed[i]) || (first && i == 0) ||
            (words && (i == 0 || !is_alpha(changed[i - 1]))))
            changed[i] = to_upper(changed[i]);
    /* Other letters have cases too, and some of those are ASCII. */
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] & 0x80 && !is_mark(text.ptr[i]))
            return value_join(m->arena, result_text(m, call, text),
                              py_blur(m, call->site, call->args.self));
    return result_text(m, call, text);
}

static const Value *encode(Machine *m, const Call *call)
{
    Str codec = STR("utf-8");
    if (text_argument(call, 0, "encoding", &codec) && !str_ends(codec, STR("escape")))
        return call->args.self;
    Call decode = py_call_of(m, call->site, call->args.self, py_argument(call, 0, "encoding"));
    return py_apply_model(m, str_concat(m->arena, STR("codecs."), call->name), NULL, &decode);
}

/* The pieces between the first `limit` separators, or the last. */
static Values pieces(Machine *m, const Call *call, Str separator, size_t limit, bool from_right)
{
    Str text = receiver(m, call);
    size_t skipped = 0, total = 0;
    for (Str rest = text; from_right && str_contains(rest, separator); total++)
        rest = str_skip(rest, str_find(rest, separator) + separator.len);
    Values found = {0};
    size_t start = 0;
    for (size_t at = 0, next; found.count < limit; at += next + separator.len) {
        next = str_find(str_skip(text, at), separator);
        if (next == NOT_FOUND)
            break;
        budget_spend(m->budget, 1);
        if (from_right && total - skipped > limit) {
            skipped++;
            continue;
        }
        PUSH(m->arena, &found, result_text(m, call, str_slice(text, start, at + next)));
        start = at + next + separator.len;
    }
    PUSH(m->arena, &found, result_text(m, call, str_skip(text, start)));
    return found;
}

static Values words(Machine *m, const Call *call, size_t limit)
{
    Values found = {0};
    for (Str rest = str_trim(receiver(m, call)); rest.len;) {
        size_t end = found.count < limit ? 0 : rest.len;
        while (end < rest.len && !is_space(rest.ptr[end]))
            end++;
        budget_spend(m->budget, 1);
        PUSH(m->arena, &found, result_text(m, call, str_slice(rest, 0, end)));
        rest = str_trim(str_skip(rest, end));
    }
    return found;
}

static const Value *split(Machine *m, const Call *call)
{
    bool by_line = str_is(call->name, "splitlines");
    Str text = receiver(m, call), separator = by_line ? STR("\n") : (Str){0};
    if (text_is_unknown(text) || (!by_line && !text_argument(call, 0, "sep", &separator)))
        return py_list(m, (Values){0}, py_blur(m, call->site, call->args.self));
    size_t limit = limit_argument(call, 1, "maxsplit");
    Values found = separator.len ? pieces(m, call, separator, limit, call->name.ptr[0] == 'r')
                                 : words(m, call, limit);
    if (separator.len && found.items[found.count - 1]->alts[0].text.len == 0 && by_line)
        found.count--;
    /* A hole at the end may hold more separators. */
    const Value *last = found.count ? found.items[found.count - 1] : NULL;
    bool is_open = last && is_mark(str_at(text, text.len - 1)) && found.count <= limit && !by_line;
    return py_list(m, found, is_open ? py_blur(m, call->site, last) : NULL);
}

static const Value *partition(Machine *m, const Call *call)
{
    Str separator = {0};
    bool from_right = call->name.ptr[0] == 'r';
    if (!text_argument(call, 0, NULL, &separator) || separator.len == 0)
        return NULL;
    Values found = pieces(m, call, separator, 1, from_right);
    if (found.count == 1 && !text_is_known(call->args.self->alts[0].text))
        return NULL;
    const Value *empty = value_text(m->arena, STR("")), *parts[] = {empty, empty, empty};
    parts[from_right ? 2 : 0] = found.items[from_right ? found.count - 1 : 0];
    if (found.count == 2) {
        parts[1] = value_text(m->arena, separator);
        parts[from_right ? 0 : 2] = found.items[!from_right];
    }
    return value_list(m->arena, parts, COUNT_OF(parts), NULL);
}

static const Value *interleave(Machine *m, Values parts, const Value *separator)
{
    const Value *joined = NULL;
    for (size_t i = 0; i < separator->count; i++)
        joined = value_join(m->arena, joined, py_join_texts(m, parts, separator->alts[i].text));
    return parts.count > 1 ? value_tainted(m->arena, joined, separator->taint) : joined;
}

static const Value *replace(Machine *m, const Call *call)
{
    Str old = {0};
    const Value *replacement = py_argument(call, 1, NULL);
    /* With one argument this is a Path's method, and on something wholly unknown anyone's. */
    if (!replacement || text_is_unknown(call->args.self->alts[0].text))
        return py_is_listed(call->args.self) ? py_pick(m, call->args.self) : NULL;
    if (!text_argument(call, 0, NULL, &old) || old.len == 0)
        return py_is_listed(call->args.self)
                   ? py_pick(m, call->args.self)
                   : value_join(m->arena, call->args.self, py_result_of(m, call));
    Values parts = pieces(m, call, old, limit_argument(call, 2, "count"), false);
    return py_pick(m, interleave(m, parts, value_as_text(m->arena, replacement)));
}

/* Whether the separator parts words or commands, so that one item can stand for many. */
static bool keeps_apart(Str separator)
{
    for (size_t i = 0; i < separator.len; i++)
        if (!is_space(separator.ptr[i]) && !text_has(STR(";&|,"), separator.ptr[i]))
            return false;
    return separator.len > 0;
}

static const Value *join_one(Machine *m, const Value *one, const void *context)
{
    const Call *call = context;
    Items items = py_elements(m, call->site, one);
    bool apart = keeps_apart(call->args.self->alts[0].text);
    const Value *joined = NULL;
    Values parts = {0};
    for (size_t i = 0; i < items.count + (items.rest != NULL); i++) {
        const Value *part = i < items.count ? items.items[i] : items.rest;
        /* Any number of items could spell anything, unless something keeps them apart. */
        if ((i == items.count || part->plural) && !apart && py_is_telling(part) && !joined) {
            joined = interleave(m, parts, call->args.self);
            Items unsure = items_sure(m->arena, &items);
            joined = value_concat(m->arena, joined, py_blur(m, call->site, unsure.rest));
        }
        PUSH(m->arena, &parts, py_freeze(m, call->site, part));
    }
    return value_join(m->arena, interleave(m, parts, call->args.self), joined);
}

static const Value *join(Machine *m, const Call *call)
{
    if (call->args.positional.count != 1 || py_is_hole(call->args.self))
        return NULL;
    const Value *sequence = py_without_none(m, call->args.positional.items[0]);
    return py_each(m, py_contents(m, call->site, sequence), join_one, call);
}

Intrinsic *py_text_method(Str name)
{
    static const NamedIntrinsic table[] = {
        {STR_INIT("format"), py_format_braces},
        {STR_INIT("format_map"), py_format_braces},
        {STR_INIT("join"), join},
        {STR_INIT("replace"), replace},
        {STR_INIT("split"), split},
        {STR_INIT("rsplit"), split},
        {STR_INIT("splitlines"), split},
        {STR_INIT("partition"), partition},
        {STR_INIT("rpartition"), partition},
        {STR_INIT("strip"), strip},
        {STR_INIT("lstrip"), strip},
        {STR_INIT("rstrip"), strip},
        {STR_INIT("removeprefix"), remove_affix},
        {STR_INIT("removesuffix"), remove_affix},
        {STR_INIT("lower"), change_case},
        {STR_INIT("casefold"), change_case},
        {STR_INIT("upper"), change_case},
        {STR_INIT("swapcase"), change_case},
        {STR_INIT("title"), change_case},
        {STR_INIT("capitalize"), change_case},
        {STR_INIT("encode"), encode},
        {STR_INIT("decode"), encode},
        {STR_INIT("expandtabs"), same_text},
        {STR_INIT("ljust"), py_justify},
        {STR_INIT("rjust"), py_justify},
        {STR_INIT("center"), py_justify},
        {STR_INIT("zfill"), py_justify},
        {STR_INIT("startswith"), py_some_number},
        {STR_INIT("endswith"), py_some_number},
    };
    return py_find_intrinsic(table, COUNT_OF(table), name);
}
