/* A check is mostly page faults, so the tables are made small and local: equal parts are written
 * once, and the models of one library lie together. */
#include "compile/models.h"

#include <stdlib.h>

#include "policy/models/tables.h"
#include "value/table.h"

typedef struct {
    Buf *out;
    const Table *written; /* from an array's type and items to its name */
    size_t count;
} ModelWriter;

void emit_str(Buf *out, Str text)
{
    buf_text(out, "{\"");
    for (size_t i = 0; i < text.len; i++) {
        unsigned char c = (unsigned char)text.ptr[i];
        if (c < ' ' || c > '~' || c == '"' || c == '\\' || c == '?')
            buf_format(out, "\\%03o", c);
        else
            buf_byte(out, (char)c);
    }
    buf_format(out, "\",%zu}", text.len);
}

static const char *str_literal(const ModelWriter *writer, Str text)
{
    Buf literal = {writer->out->arena};
    emit_str(&literal, text);
    return text.len ? buf_str(&literal).ptr : "{0}";
}

/* These return the name of an array, which they write out if it is new; `0` for an empty one. */

static const char *array_of(ModelWriter *writer, const char *type, Buf *items)
{
    Arena *arena = writer->out->arena;
    if (!items->len)
        return "0";
    Str key = str_concat(arena, str_of(type), buf_str(items));
    if (!table_get(writer->written, key)) {
        Str name = str_format(arena, "part%zu", writer->count++);
        buf_format(writer->out, "static const %s %s[] = {%s};\n", type, name.ptr, items->ptr);
        writer->written = table_set(arena, writer->written, key, value_text(arena, name));
    }
    return alt_of(table_get(writer->written, key)).text.ptr;
}

static const char *terms_of(ModelWriter *writer, const Term *terms, size_t count)
{
    Buf items = {writer->out->arena};
    for (const Term *term = terms; terms && term < terms + count; term++)
        buf_format(&items, "{%u,%u,%u,%d,%u,%s,%s},", term->kind, term->op, term->mode,
                   term->negated, term->count, terms_of(writer, term->children, term->count),
                   str_literal(writer, term->text));
    return array_of(writer, "Term", &items);
}

static const char *options_of(ModelWriter *writer, const Model *model)
{
    Buf items = {writer->out->arena};
    for (size_t i = 0; i < model->option_count; i++) {
        const ModelOption *option = &model->options[i];
        buf_format(&items, "{%u,%d,%s,%s},", option->kind, option->final,
                   str_literal(writer, option->name), str_literal(writer, option->spellings));
    }
    return array_of(writer, "ModelOption", &items);
}

static const char *models_of(ModelWriter *writer, const Model *models, size_t count)
{
    Buf items = {writer->out->arena};
    for (size_t i = 0; i < count; i++) {
        const Model *model = &models[i];
        buf_format(&items, "{%s,%s,%u,%u,%u,%s,", str_literal(writer, model->name),
                   str_literal(writer, model->params), model->parse, model->option_count,
                   model->subcommand_count, options_of(writer, model));
        buf_format(&items, "%s,", models_of(writer, model->subcommands, model->subcommand_count));
        const Term *lists[] = {model->bindings, model->effects, model->result, model->attributes};
        for (size_t k = 0; k < COUNT_OF(lists); k++)
            buf_format(&items, "%s,", terms_of(writer, lists[k], 1));
        buf_format(&items, "%s,%d},", str_literal(writer, model->native), model->takes);
    }
    return array_of(writer, "Model", &items);
}

static int by_kind_and_name(const void *left, const void *right)
{
    const ModelEntry *a = left, *b = right;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : str_compare(a->name, b->name);
}

void model_emit(Buf *out, const ModelEntries *entries, const char *symbol)
{
    ModelWriter writer = {out};
    ModelEntry *sorted = arena_copy(out->arena, entries->items, entries->count * sizeof *sorted);
    qsort(sorted, entries->count, sizeof *sorted, by_kind_and_name);
    for (size_t i = 0; i < entries->count; i++)
        models_of(&writer, sorted[i].model, 1);
    Buf rows = {out->arena};
    for (const ModelEntry *entry = entries->items; entry < entries->items + entries->count; entry++)
        buf_format(&rows, "{%d,%uU,%s,%s},\n", entry->kind, entry->hash,
                   str_literal(&writer, entry->name), models_of(&writer, entry->model, 1));
    buf_format(out, "static const ModelEntry %s[] = {\n%s};\n", symbol, buf_str(&rows).ptr);
}
