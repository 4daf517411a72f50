#include "tasks/manifest/manifest.h"

#include "base/json.h"
#include "policy/yaml/document.h"
#include "tasks/manifest/sections.h"
#include "value/edit.h"

static void from_json(TaskHost *host, Manifest *value, const Json *json)
{
    budget_enter(host->budget);
    value->text = json->kind == JSON_STRING ? json_string(host->arena, json) : (Str){0};
    for (const Json *item = json->first; item; item = item->next)
        from_json(host,
                  manifest_add(host->arena, value, item->key,
                               item->kind == JSON_STRING
                                   ? text_strip(item->raw, STR("\""), SIDE_BOTH)
                                   : item->raw),
                  item);
    budget_leave(host->budget);
}

static void from_yaml(TaskHost *host, StrVec lines, Manifest *value, const Node *node)
{
    budget_enter(host->budget);
    value->text = node->text;
    for (size_t i = 0; i < node->items.count + node->pairs.count; i++) {
        const Node *key = node->pairs.count ? node->pairs.items[i].key : NULL;
        const Node *item = key ? node->pairs.items[i].value : node->items.items[i];
        size_t line = (key ? key : item)->where.line - 1;
        Str written = line < lines.count ? str_trim(lines.items[line]) : value->written;
        from_yaml(host, lines,
                  manifest_add(host->arena, value, key ? key->text : (Str){0}, written), item);
    }
    budget_leave(host->budget);
}

static const Node *parse_yaml(Arena *arena, const TaskFile *file)
{
    jmp_buf failed;
    Loader loader = {arena, &failed};
    return setjmp(failed) ? NULL : document_parse(&loader, file->path, file->text);
}

const Manifest *manifest_read(TaskHost *host, const TaskFile *file)
{
    Str name = path_name(file->path), extension = str_skip(name, str_find_last_byte(name, '.') + 1);
    budget_spend_bytes(host->budget, file->text.len);
    if (str_among(extension, "ini cfg"))
        return ini_read(host->arena, host->budget, file->text);
    if (!str_among(extension, "json yml yaml"))
        return toml_read(host->arena, host->budget, file->text);
    Manifest *root = NEW(host->arena, Manifest);
    root->written = str_slice(file->text, 0, 0);
    JsonError error;
    const Json *json =
        str_is(extension, "json") ? json_parse(host->arena, file->text, &error) : NULL;
    const Node *node = str_is(extension, "json") ? NULL : parse_yaml(host->arena, file);
    if (json)
        from_json(host, root, json);
    if (node)
        from_yaml(host, text_lines(host->arena, file->text), root, node);
    return json || node ? root : NULL;
}
