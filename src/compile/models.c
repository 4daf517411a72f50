#include "compile/models.h"

#include "policy/models/tables.h"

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

static void emit_terms(Buf *out, const Term *terms, size_t count)
{
    if (!terms || count == 0) {
        buf_text(out, "0,");
        return;
    }
    buf_text(out, "(const Term[]){");
    for (size_t i = 0; i < count; i++) {
        buf_format(out, "{%u,%u,%u,%d,%u,", terms[i].kind, terms[i].op, terms[i].mode,
                   terms[i].negated, terms[i].count);
        emit_terms(out, terms[i].children, terms[i].count);
        if (terms[i].text.len)
            emit_str(out, terms[i].text);
        buf_text(out, "},");
    }
    buf_text(out, "},");
}

static void emit_model(Buf *out, const Model *model)
{
    buf_byte(out, '{');
    emit_str(out, model->name);
    buf_byte(out, ',');
    emit_str(out, model->params);
    buf_format(out, ",%u,%u,%u,", model->parse, model->option_count, model->subcommand_count);

    buf_text(out, model->option_count ? "(const ModelOption[]){" : "0,");
    for (size_t i = 0; i < model->option_count; i++) {
        buf_format(out, "{%u,%d,", model->options[i].kind, model->options[i].final);
        emit_str(out, model->options[i].name);
        buf_byte(out, ',');
        emit_str(out, model->options[i].spellings);
        buf_text(out, i + 1 < model->option_count ? "}," : "}},");
    }
    buf_text(out, model->subcommand_count ? "(const Model[]){" : "0,");
    for (size_t i = 0; i < model->subcommand_count; i++) {
        emit_model(out, &model->subcommands[i]);
        buf_text(out, i + 1 < model->subcommand_count ? ",\n" : "},");
    }
    emit_terms(out, model->bindings, 1);
    emit_terms(out, model->effects, 1);
    emit_terms(out, model->result, 1);
    emit_terms(out, model->attributes, 1);
    emit_str(out, model->native);
    buf_format(out, ",%d}", model->takes);
}

/* A model that covers several names is written once, under the first entry's number. */
static size_t first_use(const ModelEntries *entries, size_t index)
{
    size_t first = 0;
    while (entries->items[first].model != entries->items[index].model)
        first++;
    return first;
}

void model_emit(Buf *out, const ModelEntries *entries, const char *symbol)
{
    for (size_t i = 0; i < entries->count; i++) {
        if (first_use(entries, i) == i) {
            buf_format(out, "static const Model %s_%zu = ", symbol, i);
            emit_model(out, entries->items[i].model);
            buf_text(out, ";\n");
        }
    }
    buf_format(out, "static const ModelEntry %s[] = {\n", symbol);
    for (size_t i = 0; i < entries->count; i++) {
        buf_format(out, "{%d,%uU,", entries->items[i].kind, entries->items[i].hash);
        emit_str(out, entries->items[i].name);
        buf_format(out, ",&%s_%zu},\n", symbol, first_use(entries, i));
    }
    buf_text(out, entries->count ? "};\n" : "{0}};\n");
}
