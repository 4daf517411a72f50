#include "tasks/manifest/tree.h"

Manifest *manifest_add(Arena *arena, Manifest *parent, Str key, Str written)
{
    Manifest *item = NEW(arena, Manifest);
    *item = (Manifest){key, .written = written};
    PUSH(arena, &parent->items, item);
    return item;
}

const Manifest *manifest_get(const Manifest *mapping, Str key)
{
    for (size_t i = mapping && key.len ? mapping->items.count : 0; i-- > 0;)
        if (str_equal(mapping->items.items[i]->key, key))
            return mapping->items.items[i];
    return NULL;
}

const Manifest *manifest_at(const Manifest *mapping, const char *path)
{
    for (Str rest = str_of(path); rest.len;)
        mapping = manifest_get(mapping, str_cut(&rest, '.'));
    return mapping;
}

Str manifest_text(const Manifest *mapping, const char *path)
{
    const Manifest *value = manifest_at(mapping, path);
    return value ? value->text : (Str){0};
}

static bool is_list(const Manifest *value)
{
    return value->items.count && !value->items.items[0]->key.len;
}

size_t manifest_count(const Manifest *value)
{
    return !value ? 0 : is_list(value) ? value->items.count : 1;
}

const Manifest *manifest_item(const Manifest *value, size_t index)
{
    return is_list(value) ? value->items.items[index] : value;
}

StrVec manifest_texts(Arena *arena, const Manifest *value)
{
    StrVec texts = {0};
    for (size_t i = 0; i < manifest_count(value); i++)
        if (manifest_item(value, i)->text.len)
            PUSH(arena, &texts, manifest_item(value, i)->text);
    return texts;
}
