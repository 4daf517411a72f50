/* JSON, so that settings which the code spells out, or saves and loads, stay known. */
#include "base/json.h"
#include "eval/eval.h"

static const Value *from_json(Machine *m, const Json *json, const Value *source)
{
    int64_t number = json_is_true(json);
    if (json->kind == JSON_STRING)
        return value_text_like(m->arena, source,
                               json->escaped
                                   ? text_from_bytes(m->arena, json_string(m->arena, json))
                                   : str_slice(json->raw, 1, json->raw.len - 1));
    if (json->kind == JSON_BOOL || json_to_int(json, &number))
        return value_number(m->arena, number);
    if (json->kind != JSON_ARRAY && json->kind != JSON_OBJECT)
        return json->kind == JSON_NULL ? m->none : m->number;
    Entries entries = {0};
    budget_enter(m->budget);
    for (const Json *child = json->first; child; child = child->next)
        ev_add_named(m, &entries, text_from_bytes(m->arena, child->key),
                     from_json(m, child, source));
    budget_spend(m->budget, entries.keys.count);
    budget_leave(m->budget);
    return json->kind == JSON_ARRAY ? ev_list(m, entries.items, NULL) : ev_dict(m, &entries);
}

static const Value *parse_json(Machine *m, const Call *call)
{
    const Value *source = ev_argument(call, 0);
    if (value_may_be(source, ALT_OBJECT))
        source = ev_call_method(m, source, STR("read"), &(Call){0});
    /* A random name or a number cannot end a string early, as other holes might. */
    Str text = value_only_of(source, ALT_TEXT) ? alt_of(source).text : (Str){0};
    if (!text.len || text_has_open_hole(text))
        return ev_blur(m, source);
    budget_spend_bytes(m->budget, text.len);
    const Json *json = json_parse(m->arena, text, &(JsonError){0});
    return json ? from_json(m, json, source) : NULL;
}

/* False if some part is not known well enough, or would need escaping. */
static bool add_json(Machine *m, const Value *value, Buf *out)
{
    Alt alt = alt_of(value);
    ev_spend(m, 1);
    if (value->count > 1 || value->plural || alt.kind > ALT_DICT)
        return false;
    if (alt.kind == ALT_NONE || alt.kind == ALT_NUMBER) {
        buf_add(out, alt.kind == ALT_NONE ? STR("null") : value_summary(m->arena, value));
        return true;
    }
    if (alt.kind == ALT_TEXT) {
        for (size_t i = 0; i < alt.text.len; i++)
            if (is_open_hole(alt.text.ptr[i]) || (unsigned char)alt.text.ptr[i] < ' ' ||
                strchr("\"\\", alt.text.ptr[i]))
                return false;
        buf_byte(out, '"');
        buf_add(out, alt.text);
        buf_byte(out, '"');
        return true;
    }
    buf_byte(out, alt.kind == ALT_LIST ? '[' : '{');
    for (size_t i = 0; i < alt.items->count; i++) {
        buf_text(out, i ? ", " : "");
        if (alt.kind == ALT_DICT && !add_json(m, alt.items->keys[i], out))
            return false;
        buf_text(out, alt.kind == ALT_DICT ? ": " : "");
        if (!add_json(m, alt.items->items[i], out))
            return false;
    }
    buf_byte(out, alt.kind == ALT_LIST ? ']' : '}');
    return !alt.items->rest;
}

static const Value *write_json(Machine *m, const Call *call)
{
    const Value *data = ev_freeze(m, ev_argument(call, 0)), *file = ev_argument(call, 1);
    Buf out = {m->arena};
    if (!add_json(m, data, &out))
        return NULL;
    const Value *text = value_text_like(m->arena, data, buf_str(&out));
    return file ? ev_call_method(m, file, STR("write"), ev_args(m, text, NULL)) : text;
}

const NamedNative ev_json_natives[] = {
    {STR_INIT("parse-json"), parse_json, NATIVE_NEEDS_ARGUMENT},
    {STR_INIT("write-json"), write_json, NATIVE_NEEDS_ARGUMENT},
    {{0}},
};
