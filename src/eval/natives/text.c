/* The methods of text and bytes. The receiver is one text, which may have holes. */
#include "base/unicode.h"
#include "eval/eval.h"

static Str receiver(Machine *m, const Call *call)
{
    Str text = alt_of(call->args.self).text;
    budget_spend_bytes(m->budget, text.len);
    return text;
}

/* False if the argument is there but is not one known text. An absent one leaves `*text` alone. */
static bool text_argument(const Call *call, size_t position, Str *text)
{
    const Value *value = ev_argument(call, position);
    return !value || value_is(value, ALT_NONE) || value_known_text(value, text);
}

static size_t limit_argument(const Call *call, size_t position)
{
    const Value *value = ev_argument(call, position);
    int64_t limit = -1;
    return value && value_known_number(value, &limit) && limit >= 0 ? (size_t)limit : SIZE_MAX;
}

static const Value *strip(Machine *m, const Call *call)
{
    Str text = receiver(m, call), set = WHITE_SPACE;
    if (!text_argument(call, 0, &set))
        return NULL;
    budget_spend_bytes(m->budget, text.len * (set.len / 32));
    return value_text_like(m->arena, call->args.self, text_strip(text, set, ev_variant(call)));
}

static const Value *remove_affix(Machine *m, const Call *call)
{
    Str text = receiver(m, call), affix = {0};
    if (!text_argument(call, 0, &affix))
        return NULL;
    if (ev_variant(call) == SIDE_LEFT)
        str_take(&text, affix);
    else if (str_ends(text, affix))
        text.len -= affix.len;
    return value_text_like(m->arena, call->args.self, text);
}

static const Value *change_case(Machine *m, const Call *call)
{
    Str text = receiver(m, call);
    const Value *changed =
        value_text_like(m->arena, call->args.self, text_recase(m->arena, text, ev_variant(call)));
    /* Other letters have cases too, and some of those are ASCII. */
    return text_is_ascii(text) ? changed : value_join(m->arena, changed, ev_blur(m, changed));
}

/* With no separator: the words, or for no variant, the lines. */
static Values pieces(Machine *m, const Call *call, Str separator, size_t limit)
{
    Str text = receiver(m, call);
    StrVec texts = separator.len ? text_split(m->arena, text, separator, limit, ev_variant(call))
                   : ev_variant(call) ? text_words(m->arena, text, limit)
                                      : text_lines(m->arena, text);
    Values each = {0};
    budget_spend(m->budget, texts.count);
    for (size_t i = 0; i < texts.count; i++)
        PUSH(m->arena, &each, value_text_like(m->arena, call->args.self, texts.items[i]));
    return each;
}

/* Parts of a secret that are none: the name before the `=` in a line of a dotenv file, and the host
 * after the `@` in an address. NULL for any other cut. */
static const Value *secret_parts(Machine *m, const Call *call, bool keeps_separator)
{
    const Value *self = call->args.self;
    Str separator = {0};
    if (!(self->taint.kinds & TAINT_PLAINTEXT) || !text_argument(call, 0, &separator))
        return NULL;
    const Value *secret = ev_blur(m, self), *harmless = ev_made_of(m, secret);
    if (str_is(separator, "="))
        return ev_list(m, values_one(m->arena, harmless), secret);
    bool is_address = str_is(separator, "@") && value_has_mark(self, HOLE_ENVIRONMENT);
    return is_address && !keeps_separator ? ev_thaw(m, ev_pair(m, secret, harmless)) : NULL;
}

static const Value *split(Machine *m, const Call *call)
{
    const Value *parts = secret_parts(m, call, false);
    if (parts)
        return parts;
    bool by_line = !ev_variant(call);
    Str text = receiver(m, call), separator = {0};
    if (text_is_unknown(text) || (!by_line && !text_argument(call, 0, &separator)))
        return ev_many(m, ev_blur(m, call->args.self));
    size_t limit = limit_argument(call, 1);
    Values found = pieces(m, call, separator, limit);
    /* A hole at the end may hold more separators. */
    const Value *last = found.count ? found.items[found.count - 1] : NULL;
    bool is_open = last && is_mark(str_at(text, text.len - 1)) && found.count <= limit && !by_line;
    return ev_list(m, found, is_open ? ev_blur(m, last) : NULL);
}

static const Value *partition(Machine *m, const Call *call)
{
    const Value *secret = secret_parts(m, call, true), *empty = value_text(m->arena, STR(""));
    Str separator = {0};
    if (secret || !text_argument(call, 0, &separator) || separator.len == 0)
        return secret;
    Values found = pieces(m, call, separator, 1);
    const Value *parts[] = {found.items[0], value_text(m->arena, separator),
                            found.items[found.count - 1]};
    if (found.count == 1 && !text_is_known(alt_of(call->args.self).text))
        return NULL;
    if (found.count == 1)
        parts[1] = parts[ev_variant(call) == SIDE_RIGHT ? 0 : 2] = empty;
    return value_list(m->arena, parts, COUNT_OF(parts), NULL);
}

static const Value *interleave(Machine *m, Values parts, const Value *separator)
{
    const Value *joined = NULL;
    FOR_ALTS (alt, separator)
        joined = value_join(m->arena, joined, ev_join_texts(m, parts, alt->text));
    return parts.count > 1 ? value_tainted(m->arena, joined, separator->taint) : joined;
}

static const Value *replace(Machine *m, const Call *call)
{
    Str old = {0};
    const Value *replacement = ev_argument(call, 1);
    /* With one argument this is a Path's method, and on something wholly unknown anyone's. */
    bool declines = !replacement || text_is_unknown(alt_of(call->args.self).text);
    if (declines || !text_argument(call, 0, &old) || old.len == 0)
        return ev_is_listed(call->args.self) ? ev_pick(m, call->args.self)
               : declines                    ? NULL
                          : value_join(m->arena, call->args.self, ev_result_of(m, call));
    Values parts = pieces(m, call, old, limit_argument(call, 2));
    return ev_pick(m, interleave(m, parts, value_as_text(m->arena, replacement)));
}

/* Whether the separator parts words or commands, so that one item can stand for many. */
static bool keeps_apart(Str separator)
{
    return str_take_any(&separator, " \t\n\r\v\f;&|,").len && !separator.len;
}

static const Value *join_one(Machine *m, const Value *one, const void *context)
{
    const Call *call = context;
    Items items = ev_elements(m, one);
    bool apart = keeps_apart(alt_of(call->args.self).text);
    const Value *joined = NULL;
    Values parts = {0};
    for (size_t i = 0; i < ev_extent(&items); i++) {
        const Value *part = ev_nth(&items, i);
        /* Any number of items could spell anything, unless something keeps them apart. */
        if ((i == items.count || part->plural) && !apart && ev_is_telling(part) && !joined) {
            joined = interleave(m, parts, call->args.self);
            Items unsure = items_sure(m->arena, &items);
            joined = value_concat(m->arena, joined, ev_blur(m, unsure.rest));
        }
        PUSH(m->arena, &parts, ev_freeze(m, part));
    }
    return value_join(m->arena, interleave(m, parts, call->args.self), joined);
}

static const Value *join(Machine *m, const Call *call)
{
    if (call->args.positional.count != 1 || ev_is_hole(call->args.self))
        return NULL;
    const Value *sequence = ev_without_none(m, call->args.positional.items[0]);
    return ev_each(m, ev_contents(m, sequence), join_one, call);
}

/* From a position, for a length if there is one. */
static const Value *take_part(Machine *m, const Call *call)
{
    const Value *rest = ev_slice(m, call->args.self, ev_argument(call, 0), NULL, NULL);
    const Value *length = ev_argument(call, 1);
    bool is_negative = value_only_of(length, ALT_NUMBER) && alt_of(length).number < 0;
    return ev_slice(m, rest, NULL, is_negative ? value_number(m->arena, 0) : length, NULL);
}

const Value *ev_pad(Machine *m, const Value *texts, size_t width, Str fill, Side sides)
{
    if (width > LIMIT_EVAL_WIDTH)
        return value_join(m->arena, texts, ev_blur(m, texts));
    const Value *padded = NULL;
    FOR_EACH (one, m->arena, texts) {
        budget_spend_bytes(m->budget, alt_of(one).text.len + width);
        Str text = text_pad(m->arena, alt_of(one).text, width, fill, sides);
        padded = value_join(m->arena, padded, value_text_like(m->arena, one, text));
    }
    return padded;
}

static const Value *pad(Machine *m, const Call *call)
{
    const Value *text = call->args.self;
    Str fill = STR(" ");
    bool is_known = text_argument(call, 1, &fill) && utf8_length(fill) == 1;
    size_t width = is_known ? limit_argument(call, 0) : NOT_FOUND;
    size_t length = utf8_length(receiver(m, call));
    Side sides = ev_variant(call);
    /* In an odd field, the odd one goes first. */
    if (sides == SIDE_BOTH && length < width && width <= LIMIT_EVAL_WIDTH && width & ~length & 1)
        text = ev_pad(m, text, length + 1, fill, SIDE_LEFT);
    return ev_pad(m, text, width, fill, sides);
}

const NamedNative ev_text_natives[] = {
    {STR_INIT("join"), join, NATIVE_OF_TEXT},
    {STR_INIT("replace"), replace, NATIVE_OF_TEXT, SIDE_LEFT},
    {STR_INIT("split"), split, NATIVE_OF_TEXT, SIDE_LEFT},
    {STR_INIT("split-right"), split, NATIVE_OF_TEXT, SIDE_RIGHT},
    {STR_INIT("lines"), split, NATIVE_OF_TEXT},
    {STR_INIT("partition"), partition, NATIVE_OF_TEXT, SIDE_LEFT},
    {STR_INIT("partition-right"), partition, NATIVE_OF_TEXT, SIDE_RIGHT},
    {STR_INIT("strip"), strip, NATIVE_OF_TEXT, SIDE_BOTH},
    {STR_INIT("strip-left"), strip, NATIVE_OF_TEXT, SIDE_LEFT},
    {STR_INIT("strip-right"), strip, NATIVE_OF_TEXT, SIDE_RIGHT},
    {STR_INIT("remove-prefix"), remove_affix, NATIVE_OF_TEXT, SIDE_LEFT},
    {STR_INIT("remove-suffix"), remove_affix, NATIVE_OF_TEXT, SIDE_RIGHT},
    {STR_INIT("lower"), change_case, NATIVE_OF_TEXT | NATIVE_IS_EXACT, CASE_LOWER},
    {STR_INIT("upper"), change_case, NATIVE_OF_TEXT | NATIVE_IS_EXACT, CASE_UPPER},
    {STR_INIT("swap-case"), change_case, NATIVE_OF_TEXT, CASE_SWAP},
    {STR_INIT("title"), change_case, NATIVE_OF_TEXT, CASE_TITLE},
    {STR_INIT("capitalise"), change_case, NATIVE_OF_TEXT, CASE_CAPITAL},
    {STR_INIT("take-part"), take_part, NATIVE_OF_TEXT},
    {STR_INIT("pad-left"), pad, NATIVE_OF_TEXT, SIDE_LEFT},
    {STR_INIT("pad-right"), pad, NATIVE_OF_TEXT, SIDE_RIGHT},
    {STR_INIT("centre"), pad, NATIVE_OF_TEXT, SIDE_BOTH},
    {{0}},
};
