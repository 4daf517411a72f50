#include "tasks/manifest/manifest.h"

#include "base/json.h"
#include "policy/yaml/document.h"
#include "tasks/manifest/sections.h"
#include "value/edit.h"

/* Bun and Deno take comments and trailing commas. They become blanks, so offsets still hold. */
static Str as_strict_json(Arena *arena, Str text)
{
    char *strict = (char *)str_copy(arena, text).ptr, *comma = NULL;
    for (size_t at = 0, length = 1; at < text.len; at += length, length = 1) {
        Str rest = str_skip(text, at);
        if (str_starts(rest, STR("//")) || str_starts(rest, STR("/*"))) {
            Str closer = rest.ptr[1] == '/' ? STR("\n") : STR("*/");
            size_t end = str_find(str_skip(rest, 2), closer);
            length = end == NOT_FOUND ? rest.len : 2 + end + closer.len;
            memset(strict + at, ' ', length);
        } else if (!is_space(rest.ptr[0])) {
            if (comma && (rest.ptr[0] == '}' || rest.ptr[0] == ']'))
                *comma = ' ';
            comma = rest.ptr[0] == ',' ? strict + at : NULL;
            while (rest.ptr[0] == '"' && length < rest.len && rest.ptr[length++] != '"')
                length += rest.ptr[length - 1] == '\\';
        }
    }
    return (Str){strict, text.len};
}

/* `json` was parsed from `strict`, which is a copy of the file's `text`. */
static void from_json(TaskHost *host, Str text, Str strict, Manifest *value, const Json *json)
{
    budget_enter(host->budget);
    value->text = json->kind == JSON_STRING ? json_string(host->arena, json) : (Str){0};
    for (const Json *item = json->first; item; item = item->next) {
        Str written = {text.ptr + (item->raw.ptr - strict.ptr), item->raw.len};
        if (item->kind == JSON_STRING)
            written = text_strip(written, STR("\""), SIDE_BOTH);
        from_json(host, text, strict, manifest_add(host->arena, value, item->key, written), item);
    }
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
    if (!str_among(extension, "json jsonc yml yaml"))
        return toml_read(host->arena, host->budget, file->text);
    Manifest *root = NEW(host->arena, Manifest);
    root->written = str_slice(file->text, 0, 0);
    if (str_among(extension, "json jsonc")) {
        Str strict = as_strict_json(host->arena, file->text);
        const Json *json = json_parse(host->arena, strict, NULL);
        if (json)
            from_json(host, file->text, strict, root, json);
        return json ? root : NULL;
    }
    const Node *node = parse_yaml(host->arena, file);
    if (node)
        from_yaml(host, text_lines(host->arena, file->text), root, node);
    return node ? root : NULL;
}
