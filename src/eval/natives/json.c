/* JSON, so that settings which the code spells out, or saves and loads, stay known. */
#include "base/json.h"
#include "eval/eval.h"

/* A random name or a number cannot end a string early, as other holes might. */
static bool whole_text(const Value *value, Str *text)
{
    *text = alt_of(value).kind == ALT_TEXT ? alt_of(value).text : (Str){0};
    return value->count == 1 && text->len && !text_has_open_hole(*text);
}

static Str string_of(Machine *m, const Json *json)
{
    return json->escaped ? text_from_bytes(m->arena, json_string(m->arena, json))
                         : str_slice(json->raw, 1, json->raw.len - 1);
}

static const Value *from_json(Machine *m, const Json *json, const Value *source)
{
    int64_t number = json_is_true(json);
    if (json->kind == JSON_STRING)
        return value_text_like(m->arena, source, string_of(m, json));
    if (json->kind != JSON_ARRAY && json->kind != JSON_OBJECT) {
        bool is_exact = json->kind == JSON_BOOL || json_to_int(json, &number);
        return json->kind == JSON_NULL ? m->none
               : is_exact              ? value_number(m->arena, number)
                                       : m->number;
    }
    Entries entries = {0};
    budget_enter(m->budget);
    for (const Json *child = json->first; child; child = child->next) {
        budget_spend(m->budget, 1);
        PUSH(m->arena, &entries.keys, value_text(m->arena, text_from_bytes(m->arena, child->key)));
        PUSH(m->arena, &entries.items, from_json(m, child, source));
    }
    budget_leave(m->budget);
    return json->kind == JSON_ARRAY ? ev_list(m, entries.items, NULL) : ev_dict(m, &entries);
}

static const Value *parse_json(Machine *m, const Call *call)
{
    const Value *source = ev_argument(call, 0);
    Str text;
    if (source && value_may_be(source, ALT_OBJECT))
        source = ev_call_method(m, source, STR("read"), &(Call){0});
    if (!source || !whole_text(source, &text))
        return source ? ev_blur(m, source) : NULL;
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
    const Value *data = ev_argument(call, 0), *file = ev_argument(call, 1);
    Buf out = {m->arena};
    data = data ? ev_freeze(m, data) : NULL;
    if (!data || !add_json(m, data, &out))
        return NULL;
    const Value *text = value_text_like(m->arena, data, buf_str(&out));
    Call *write = ev_args(m, text, NULL);
    return file ? ev_call_method(m, file, STR("write"), write) : text;
}

const NamedNative ev_json_natives[] = {
    {STR_INIT("parse-json"), parse_json},
    {STR_INIT("write-json"), write_json},
    {{0}},
};
