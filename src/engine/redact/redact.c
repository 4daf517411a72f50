#include "engine/redact/redact.h"

#include <stdlib.h>

#include "engine/redact/names.h"
#include "engine/redact/shapes.h"

enum { SHORTEST_UNMISTAKABLE = 8, SHORTEST_SOUGHT = 3, MOST_SOUGHT = 64 };

typedef enum { IN_TEXT, IN_EXCERPT, IN_CODE } Setting;

/* No path, host or command is like this, and no plain word. */
static bool is_unmistakable(Str value)
{
    bool plain = true;
    for (size_t i = 0; i < value.len; i++) {
        if (is_space(value.ptr[i]) || value.ptr[i] == '/' || value.ptr[i] == '.')
            return false;
        plain &= is_alpha(value.ptr[i]) || value.ptr[i] == '_' || value.ptr[i] == '-';
    }
    return !plain && value.len >= SHORTEST_UNMISTAKABLE;
}

static int by_start(const void *left, const void *right)
{
    const Span *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

/* In order, and apart from each other. */
static SecretSpans find_all(Arena *arena, Str text, const Secrets *secrets, Setting setting)
{
    SecretSpans spans = shapes_find(arena, text);
    for (size_t i = 0; secrets && setting == IN_CODE && i < secrets->places.count; i++)
        if (secrets->places.items[i].end <= text.len)
            PUSH(arena, &spans, secrets->places.items[i]);
    for (size_t i = 0; secrets && i < secrets->values.count && i < MOST_SOUGHT; i++) {
        Str value = secrets->values.items[i];
        if (setting == IN_EXCERPT ? value.len < SHORTEST_SOUGHT : !is_unmistakable(value))
            continue;
        for (size_t at = 0, gap; (gap = str_find(str_skip(text, at), value)) != NOT_FOUND;) {
            at += gap + value.len;
            PUSH(arena, &spans, (Span){(uint32_t)(at - value.len), (uint32_t)at});
        }
    }
    if (spans.count == 0)
        return spans;
    qsort(spans.items, spans.count, sizeof *spans.items, by_start);
    size_t last = 0;
    for (size_t i = 1; i < spans.count; i++) {
        if (spans.items[i].start > spans.items[last].end)
            spans.items[++last] = spans.items[i];
        else if (spans.items[i].end > spans.items[last].end)
            spans.items[last].end = spans.items[i].end;
    }
    spans.count = last + 1;
    return spans;
}

static Str replace_all(Arena *arena, Str text, const Secrets *secrets, Setting setting)
{
    SecretSpans spans = find_all(arena, text, secrets, setting);
    if (spans.count == 0)
        return text;
    Buf out = {arena};
    size_t copied = 0;
    for (size_t i = 0; i < spans.count; i++) {
        buf_add(&out, str_slice(text, copied, spans.items[i].start));
        buf_text(&out, REDACTED);
        for (copied = spans.items[i].start; copied < spans.items[i].end; copied++)
            buf_text(&out, text.ptr[copied] == '\n' ? "\n" : "");
    }
    buf_add(&out, str_skip(text, copied));
    return buf_str(&out);
}

Str redact(Arena *arena, Str text, const Secrets *secrets)
{
    return replace_all(arena, text, secrets, IN_TEXT);
}

Str redact_excerpt(Arena *arena, Str text, const Secrets *secrets)
{
    return replace_all(arena, text, secrets, IN_EXCERPT);
}

Str redact_code(Arena *arena, Str code, const Secrets *secrets)
{
    return replace_all(arena, code, secrets, IN_CODE);
}

Str redact_in_place(Arena *arena, Str code, const Secrets *secrets)
{
    SecretSpans spans = find_all(arena, code, secrets, IN_CODE);
    if (spans.count == 0)
        return code;
    char *copy = arena_copy(arena, code.ptr, code.len);
    for (size_t i = 0; i < spans.count; i++)
        for (size_t at = spans.items[i].start; at < spans.items[i].end; at++)
            copy[at] = copy[at] == '\n' ? '\n' : '*';
    return (Str){copy, code.len};
}

/* `label` is what names the value: its key, or in a list such as argv, the option before it. The
 * parser has bounded the depth. */
static void put_redacted(Buf *out, const Json *json, Str label, const Secrets *secrets,
                         Setting setting)
{
    if (json->kind == JSON_STRING) {
        Str text = json_string(out->arena, json);
        json_put_string(out, name_hint(label) == HINT_SURE
                                 ? STR(REDACTED)
                                 : replace_all(out->arena, text, secrets, setting));
    } else if (json->kind == JSON_ARRAY) {
        json_open(out, '[');
        Str option = {0};
        for (const Json *item = json->first; item; item = item->next) {
            put_redacted(out, item, option, secrets, str_is(label, "argv") ? IN_EXCERPT : setting);
            bool is_option =
                str_starts(item->raw, STR("\"--")) && !str_contains(item->raw, STR("="));
            option = is_option ? item->raw : (Str){0};
        }
        json_close(out, ']');
    } else if (json->kind == JSON_OBJECT) {
        json_open(out, '{');
        redact_members(out, json, secrets);
        json_close(out, '}');
    } else {
        json_put_raw(out, json->raw);
    }
}

void redact_members(Buf *out, const Json *object, const Secrets *secrets)
{
    for (const Json *member = object->first; member; member = member->next) {
        json_put_string(out, member->key);
        buf_byte(out, ':');
        put_redacted(out, member, member->key, secrets, IN_TEXT);
    }
}
