/* The methods of strings and Buffers that differ from the evaluator's own, and those that they
 * share with arrays. */
#include "lang/javascript/interpret.h"

/* The variant, `substring`, takes its bounds in either order, and none from the end. */
static const Value *slice(Machine *m, const Call *call)
{
    const Value *first = js_argument(m, call, 0), *second = js_argument(m, call, 1);
    int64_t start, end;
    bool has_end = value_known_number(second, &end);
    if (ev_variant(call) && value_known_number(first, &start)) {
        start = start < 0 ? 0 : start;
        end = has_end && end < 0 ? 0 : end;
        first = value_number(m->arena, has_end && end < start ? end : start);
        second = has_end ? value_number(m->arena, end < start ? start : end) : second;
    }
    return ev_slice(m, call->args.self, first, second, NULL);
}

/* The variant gives a character's code. */
static const Value *item_at(Machine *m, const Call *call)
{
    const Value *index = ev_argument(call, 0);
    const Value *item = ev_item(m, call->args.self, index ? index : value_number(m->arena, 0));
    return ev_variant(call) ? ev_native(m, STR("code"), item, NULL) : item;
}

static const Value *concatenate(Machine *m, const Call *call)
{
    Items parts = ev_positional(call, 0);
    parts.rest = parts.rest ? ev_blur(m, parts.rest) : NULL;
    return value_concat(m->arena, call->args.self, ev_join_texts(m, ev_texts(m, parts), STR("")));
}

static const Value *repeat(Machine *m, const Call *call)
{
    return ev_repeat(m, call->args.self, js_argument(m, call, 0));
}

/* The variant finds the last. */
static const Value *index_of(Machine *m, const Call *call)
{
    Str text, part;
    if (!value_known_text(call->args.self, &text) ||
        !value_known_text(js_argument(m, call, 0), &part) || call->args.positional.count > 1 ||
        !text_is_ascii(text) || part.len == 0 || (ev_variant(call) && part.len > 1))
        return m->number;
    budget_spend_bytes(m->budget, text.len * (1 + part.len / 32));
    size_t at = ev_variant(call) ? str_find_last_byte(text, part.ptr[0]) : str_find(text, part);
    return value_number(m->arena, at == NOT_FOUND ? -1 : (int64_t)at);
}

/* Only a Buffer of numbers; a model decodes text. The variant takes them one by one. */
static const Value *from_codes(Machine *m, const Call *call)
{
    const Value *codes =
        ev_variant(call) ? ev_tuple(m, ev_positional(call, 0)) : js_argument(m, call, 0);
    return ev_holds(m, codes, ALT_LIST) ? ev_native(m, STR("bytes"), codes, NULL) : NULL;
}

const NamedNative js_string_natives[] = {
    {STR_INIT("slice"), slice, NATIVE_OF_TEXT | NATIVE_OF_LIST},
    {STR_INIT("substring"), slice, NATIVE_OF_TEXT, true},
    {STR_INIT("item-at"), item_at, NATIVE_OF_ANY},
    {STR_INIT("code-at"), item_at, NATIVE_OF_TEXT, true},
    {STR_INIT("string-concat"), concatenate, NATIVE_OF_TEXT},
    {STR_INIT("string-repeat"), repeat, NATIVE_OF_TEXT},
    {STR_INIT("first-index"), index_of, NATIVE_OF_TEXT},
    {STR_INIT("last-index"), index_of, NATIVE_OF_TEXT, true},
    {STR_INIT("buffer"), from_codes},
    {STR_INIT("from-char-codes"), from_codes, .variant = true},
    {{0}},
};
