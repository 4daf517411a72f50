#include "tasks/manifest/sections.h"

#include "value/codec.h"
#include "value/edit.h"

typedef struct {
    Arena *arena;
    Budget *budget;
    Str rest;
} TomlReader;

/* Passes over white space and comments; false at the end. */
static bool has_more(TomlReader *reader)
{
    while (str_at(reader->rest = text_strip(reader->rest, WHITE_SPACE, SIDE_LEFT), 0) == '#')
        str_cut(&reader->rest, '\n');
    budget_spend(reader->budget, 1);
    return reader->rest.len > 0;
}

static bool take_mark(TomlReader *reader, const char *mark)
{
    return has_more(reader) && str_take(&reader->rest, str_of(mark));
}

/* A string, or what precedes the first of `ends`. It takes at least a byte. */
static Str take_scalar(TomlReader *reader, const char *ends)
{
    Str text = reader->rest;
    char quote = str_at(text, 0);
    size_t end = 1;
    if (quote != '"' && quote != '\'') {
        while (end < text.len && !strchr(ends, text.ptr[end]))
            end++;
        reader->rest = str_skip(text, end);
        return str_trim(str_slice(text, 0, end));
    }
    Str fence = str_slice(text, 0, str_at(text, 1) == quote && str_at(text, 2) == quote ? 3 : 1);
    for (end = fence.len; end < text.len && !str_starts(str_skip(text, end), fence); end++)
        end += quote == '"' && text.ptr[end] == '\\';
    reader->rest = str_skip(text, end + fence.len);
    text = text_replace(reader->arena, str_slice(text, fence.len, end), STR("\r\n"), STR("\n"),
                        UNLIMITED);
    return quote == '"' ? codec_unescape(reader->arena, text, ESCAPES_C) : text;
}

/* Takes a dotted key, and gives the value that it names. */
static Manifest *take_key(TomlReader *reader, Manifest *table)
{
    has_more(reader);
    Str rest = str_slice(reader->rest, 0, 256), line = str_trim(str_cut(&rest, '\n'));
    do {
        has_more(reader);
        Str key = take_scalar(reader, ".=]\n");
        budget_spend_bytes(reader->budget, table->items.count);
        Manifest *known = (Manifest *)manifest_get(table, key);
        table = known ? known : manifest_add(reader->arena, table, key, line);
    } while (take_mark(reader, "."));
    return table;
}

static void take_value(TomlReader *reader, Manifest *value)
{
    budget_enter(reader->budget);
    bool is_list = take_mark(reader, "[");
    if (is_list || take_mark(reader, "{")) {
        while (has_more(reader) && !take_mark(reader, is_list ? "]" : "}")) {
            Manifest *item = is_list ? manifest_add(reader->arena, value, (Str){0}, value->written)
                                     : take_key(reader, value);
            take_mark(reader, "=");
            take_value(reader, item);
            take_mark(reader, ",");
        }
    } else {
        value->text = take_scalar(reader, ",]}#\n");
    }
    budget_leave(reader->budget);
}

Manifest *toml_read(Arena *arena, Budget *budget, Str text)
{
    TomlReader reader = {arena, budget, text};
    Manifest *root = NEW(arena, Manifest), *table = root;
    while (has_more(&reader)) {
        bool is_item = take_mark(&reader, "[[");
        if (is_item || take_mark(&reader, "[")) {
            table = take_key(&reader, root);
            table = is_item ? manifest_add(arena, table, (Str){0}, table->written) : table;
            str_cut(&reader.rest, '\n');
        } else {
            Manifest *value = take_key(&reader, table);
            if (take_mark(&reader, "="))
                take_value(&reader, value);
        }
    }
    return root;
}

Manifest *ini_read(Arena *arena, Budget *budget, Str text)
{
    Manifest *root = NEW(arena, Manifest), *section = root, *value = NULL;
    while (text.len) {
        Str raw = str_cut(&text, '\n'), line = str_trim(raw), rest = line;
        budget_spend(budget, 1);
        if (!line.len || line.ptr[0] == '#' || line.ptr[0] == ';')
            continue;
        if (value && is_space(raw.ptr[0])) {
            value->text.len = (size_t)(line.ptr - value->text.ptr) + line.len;
        } else if (str_take(&rest, STR("["))) {
            section = manifest_add(arena, root, str_cut(&rest, ']'), line);
            value = NULL;
        } else {
            size_t equals = str_find_byte(line, '=');
            value = manifest_add(arena, section, str_trim(str_slice(line, 0, equals)), line);
            value->text = str_skip(line, equals == NOT_FOUND ? line.len : equals + 1);
        }
    }
    return root;
}
