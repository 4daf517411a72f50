/* The methods of strings and Buffers that differ from the evaluator's own, and those that they
 * share with arrays. */
#include "lang/javascript/interpret.h"
#include "value/edit.h"

static const Value *slice(Machine *m, const Call *call)
{
    const Value *bounds[] = {js_argument(m, call, 0), js_argument(m, call, 1), m->none};
    int64_t start, end;
    bool has_start = value_known_number(bounds[0], &start),
         has_end = value_known_number(bounds[1], &end);
    if (str_is(call->name, "substr") && !value_is(bounds[1], ALT_NONE)) {
        bool is_known = has_start && has_end && start >= 0 && start < INT32_MAX && end < INT32_MAX;
        bounds[1] = is_known ? value_number(m->arena, end < 0 ? start : start + end) : m->number;
    } else if (str_is(call->name, "substring") && has_start) {
        start = start < 0 ? 0 : start;
        end = has_end && end < 0 ? 0 : end;
        bounds[0] = value_number(m->arena, has_end && end < start ? end : start);
        bounds[1] = has_end ? value_number(m->arena, end < start ? start : end) : bounds[1];
    }
    return ev_slice(m, call->args.self, bounds);
}

static const Value *item_at(Machine *m, const Call *call)
{
    const Value *index = ev_argument(call, 0, NULL);
    const Value *item = ev_item(m, call->args.self, index ? index : value_number(m->arena, 0));
    return str_is(call->name, "code-at") ? js_native(m, "code", NULL, item, NULL) : item;
}

/* The receiver, if any, then the arguments, each through a native. */
static const Value *concatenate(Machine *m, const Call *call)
{
    Values parts = {0};
    if (call->args.self)
        PUSH(m->arena, &parts, call->args.self);
    for (size_t i = 0; i < call->args.positional.count; i++)
        PUSH(m->arena, &parts,
             js_native(m, call->args.self ? "text" : "character", NULL,
                       call->args.positional.items[i], NULL));
    if (call->more)
        PUSH(m->arena, &parts, ev_blur(m, call->more));
    return ev_join_texts(m, parts, STR(""));
}

static const Value *split(Machine *m, const Call *call)
{
    const Value *self = call->args.self, *separator = js_argument(m, call, 0);
    const Value *pieces = js_split_by_pattern(m, call);
    Str text;
    if (value_is(separator, ALT_NONE))
        return ev_thaw(m, value_list(m->arena, &self, 1, NULL));
    if (!pieces && value_known_text(separator, &text) && text.len == 0)
        pieces = js_native(m, "list", NULL, self, NULL);
    pieces = pieces ? pieces : js_native(m, "split", self, separator, NULL);
    const Value *bounds[] = {m->none, js_argument(m, call, 1), m->none};
    return value_is(bounds[1], ALT_NONE) ? pieces : ev_slice(m, pieces, bounds);
}

static const Value *repeat(Machine *m, const Call *call)
{
    int64_t count;
    Str text = alt_of(call->args.self).text;
    if (!value_known_number(js_argument(m, call, 0), &count) || count > LIMIT_EVAL_WIDTH ||
        text.len > LIMIT_EVAL_WIDTH)
        return value_concat(m->arena, call->args.self,
                            value_hole(m->arena,
                                       str_contains(text, STR("..")) ? HOLE_LOST : HOLE_OUTPUT,
                                       (Taint){0}));
    Buf repeated = {m->arena};
    for (int64_t i = 0; i < count; i++)
        buf_add(&repeated, text);
    budget_spend_bytes(m->budget, repeated.len);
    return value_text_like(m->arena, call->args.self, buf_str(&repeated));
}

static const Value *index_of(Machine *m, const Call *call)
{
    Str text, part;
    if (!value_known_text(call->args.self, &text) ||
        !value_known_text(js_argument(m, call, 0), &part) || call->args.positional.count > 1 ||
        !text_is_ascii(text) || part.len == 0)
        return m->number;
    budget_spend_bytes(m->budget, text.len * (1 + part.len / 32));
    bool is_last = str_is(call->name, "last-index");
    if (is_last && part.len > 1)
        return m->number;
    size_t at = is_last ? str_find_last_byte(text, part.ptr[0]) : str_find(text, part);
    return value_number(m->arena, at == NOT_FOUND ? -1 : (int64_t)at);
}

/* Only a Buffer of numbers; a model decodes text. */
static const Value *from_codes(Machine *m, const Call *call)
{
    const Value *source = js_argument(m, call, 0);
    return ev_holds(m, source, ALT_LIST) ? js_native(m, "bytes", NULL, source, NULL) : NULL;
}

const NamedNative js_string_natives[] = {
    {STR_INIT("slice"), slice, NATIVE_OF_TEXT | NATIVE_OF_LIST},
    {STR_INIT("substring"), slice, NATIVE_OF_TEXT},
    {STR_INIT("substr"), slice, NATIVE_OF_TEXT},
    {STR_INIT("item-at"), item_at, NATIVE_OF_TEXT | NATIVE_OF_LIST},
    {STR_INIT("code-at"), item_at, NATIVE_OF_TEXT},
    {STR_INIT("string-concat"), concatenate, NATIVE_OF_TEXT},
    {STR_INIT("from-char-codes"), concatenate},
    {STR_INIT("string-split"), split, NATIVE_OF_TEXT},
    {STR_INIT("string-repeat"), repeat, NATIVE_OF_TEXT},
    {STR_INIT("first-index"), index_of, NATIVE_OF_TEXT},
    {STR_INIT("last-index"), index_of, NATIVE_OF_TEXT},
    {STR_INIT("buffer"), from_codes},
    {{0}},
};
