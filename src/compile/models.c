#include "compile/models.h"

#include <stdlib.h>

#include "policy/models/tables.h"

static const char *terms_of(Literals *literals, const Term *terms, size_t count)
{
    Buf items = {literals->out.arena};
    for (const Term *term = terms; terms && term < terms + count; term++)
        buf_format(&items, "{%u,%u,%u,%d,%u,%s,%s},", term->kind, term->op, term->mode,
                   term->negated, term->count, terms_of(literals, term->children, term->count),
                   literal_str(items.arena, term->text));
    return literal_array(literals, "Term", &items);
}

static const char *options_of(Literals *literals, const Model *model)
{
    Buf items = {literals->out.arena};
    for (size_t i = 0; i < model->option_count; i++) {
        const ModelOption *option = &model->options[i];
        buf_format(&items, "{%u,%d,%s,%s},", option->kind, option->final,
                   literal_str(items.arena, option->name),
                   literal_str(items.arena, option->spellings));
    }
    return literal_array(literals, "ModelOption", &items);
}

static const char *models_of(Literals *literals, const Model *models, size_t count)
{
    Buf items = {literals->out.arena};
    for (size_t i = 0; i < count; i++) {
        const Model *model = &models[i];
        buf_format(&items, "{%s,%s,%u,%u,%u,%s,", literal_str(items.arena, model->name),
                   literal_str(items.arena, model->params), model->parse, model->option_count,
                   model->subcommand_count, options_of(literals, model));
        buf_format(&items, "%s,", models_of(literals, model->subcommands, model->subcommand_count));
        const Term *lists[] = {model->bindings, model->effects, model->result, model->attributes};
        for (size_t k = 0; k < COUNT_OF(lists); k++)
            buf_format(&items, "%s,", terms_of(literals, lists[k], 1));
        buf_format(&items, "%s,%d},", literal_str(items.arena, model->native), model->takes);
    }
    return literal_array(literals, "Model", &items);
}

static int by_kind_and_name(const void *left, const void *right)
{
    const ModelEntry *a = left, *b = right;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : str_compare(a->name, b->name);
}

const char *emit_models(Literals *literals, const ModelEntries *entries)
{
    Buf rows = {literals->out.arena};
    /* In this order, the models of one library share their pages. */
    ModelEntry *sorted = arena_copy(rows.arena, entries->items, entries->count * sizeof *sorted);
    qsort(sorted, entries->count, sizeof *sorted, by_kind_and_name);
    for (size_t i = 0; i < entries->count; i++)
        models_of(literals, sorted[i].model, 1);
    for (const ModelEntry *entry = entries->items; entry < entries->items + entries->count; entry++)
        buf_format(&rows, "{%d,%uU,%s,%s},\n", entry->kind, entry->hash,
                   literal_str(rows.arena, entry->name), models_of(literals, entry->model, 1));
    return literal_vec(literals, "ModelEntry", &rows, entries->count);
}
