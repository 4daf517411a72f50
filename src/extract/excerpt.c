#include "extract/excerpt.h"

Excerpt excerpt_of(Str text, const Excerpt *outer)
{
    return (Excerpt){.text = text, .base = text.ptr, .outer = outer};
}

Excerpt excerpt_of_json(Arena *arena, const Json *json, const Excerpt *outer)
{
    Excerpt excerpt = {.base = json ? json->raw.ptr : NULL, .outer = outer};
    excerpt.text = json_string_mapped(arena, json, &excerpt.map);
    return excerpt;
}

Excerpt excerpt_of_lines(Arena *arena, const Json *json, const Excerpt *outer)
{
    if (!json_has_kind(json, JSON_ARRAY))
        return excerpt_of_json(arena, json, outer);

    Excerpt whole = {.base = json->raw.ptr, .outer = outer};
    Buf text = {arena};
    for (const Json *item = json->first; item; item = item->next) {
        Excerpt line = excerpt_of_json(arena, item, NULL);
        size_t start = (size_t)(line.base - whole.base);
        for (size_t i = 0; i < line.map.count; i++)
            offsets_mark(arena, &whole.map, text.len + line.map.items[i].derived,
                         start + line.map.items[i].original);
        buf_add(&text, line.text);
    }
    whole.text = buf_str(&text);
    return whole;
}

const char *excerpt_locate(const Excerpt *excerpt, size_t offset)
{
    for (; excerpt->base; excerpt = excerpt->outer) {
        offset = offset < excerpt->text.len ? offset : excerpt->text.len;
        const char *byte = excerpt->base + offsets_original(&excerpt->map, offset);
        if (!excerpt->outer)
            return byte;
        offset = (size_t)(byte - excerpt->outer->text.ptr);
    }
    return NULL;
}
