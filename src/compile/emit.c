#include "compile/emit.h"

#include "compile/models.h"

/* Arrays are written as compound literals, which are static at file scope. A VEC's pointer is not
 * const, so a cast keeps them in read-only memory. */
static void open_vec(Buf *out, const char *field, const char *type, size_t count)
{
    buf_format(out, ".%s = {", field);
    if (count)
        buf_format(out, "(%s *)(const %s[]){\n", type, type);
}

static void close_vec(Buf *out, size_t count)
{
    buf_format(out, "%s, %zu}, ", count ? "}" : "NULL", count);
}

static void put_str(Buf *out, const char *field, Str text)
{
    if (!text.len)
        return;
    buf_format(out, ".%s = ", field);
    emit_str(out, text);
    buf_text(out, ", ");
}

static void put_number(Buf *out, const char *field, unsigned number)
{
    buf_format(out, ".%s = %u, ", field, number);
}

#define PUT_STR(out, item, field) put_str(out, #field, (item)->field)
#define PUT_NUMBER(out, item, field) put_number(out, #field, (item)->field)

static void put_patterns(Buf *out, const Patterns *patterns)
{
    open_vec(out, "patterns", "Pattern", patterns->count);
    for (size_t i = 0; i < patterns->count; i++) {
        const Pattern *pattern = &patterns->items[i];
        buf_byte(out, '{');
        PUT_STR(out, pattern, text);
        PUT_STR(out, pattern, path);
        PUT_NUMBER(out, pattern, kind);
        PUT_NUMBER(out, pattern, base);
        PUT_NUMBER(out, pattern, list);
        PUT_NUMBER(out, pattern, excludes);
        PUT_NUMBER(out, pattern, letters);
        PUT_NUMBER(out, pattern, platform);
        buf_text(out, "},\n");
    }
    close_vec(out, patterns->count);
}

static void put_files(Buf *out, const StatedDisk *files)
{
    open_vec(out, "files", "StatedPart", files->count);
    for (size_t i = 0; i < files->count; i++) {
        buf_byte(out, '{');
        PUT_NUMBER(out, &files->items[i], kind);
        PUT_STR(out, &files->items[i], name);
        PUT_STR(out, &files->items[i], contents);
        buf_text(out, "},\n");
    }
    close_vec(out, files->count);
}

static void put_test(Buf *out, const Test *test)
{
    buf_byte(out, '{');
    PUT_NUMBER(out, test, field);
    PUT_NUMBER(out, test, kind);
    PUT_NUMBER(out, test, negated);
    PUT_NUMBER(out, test, taint);
    PUT_NUMBER(out, test, position);
    PUT_STR(out, test, keyword);
    put_patterns(out, &test->patterns);
    buf_text(out, "},\n");
}

static void put_conditions(Buf *out, const char *field, const Conditions *conditions)
{
    open_vec(out, field, "Condition", conditions->count);
    for (size_t i = 0; i < conditions->count; i++) {
        const Condition *condition = &conditions->items[i];
        buf_byte(out, '{');
        PUT_NUMBER(out, condition, kinds);
        open_vec(out, "tests", "Test", condition->tests.count);
        for (size_t t = 0; t < condition->tests.count; t++)
            put_test(out, &condition->tests.items[t]);
        close_vec(out, condition->tests.count);
        buf_text(out, "},\n");
    }
    close_vec(out, conditions->count);
}

static void put_rules(Buf *out, const Policy *base)
{
    buf_text(out, "static const Rule rules[] = {\n");
    for (size_t i = 0; i < base->rules.count; i++) {
        const Rule *rule = base->rules.items[i].rule;
        buf_byte(out, '{');
        PUT_STR(out, rule, id);
        PUT_STR(out, rule, message);
        PUT_STR(out, rule, advice);
        PUT_STR(out, rule, pattern);
        put_conditions(out, "match", &rule->match);
        put_conditions(out, "unless", &rule->unless);
        PUT_NUMBER(out, rule, language);
        PUT_NUMBER(out, rule, action);
        PUT_NUMBER(out, rule, maybe);
        PUT_NUMBER(out, rule, doubt);
        buf_format(out, ".notes = &built_in_notes[%zu]},\n", i);
    }
    buf_text(out, "};\n\n");
}

static void put_lists(Buf *out, const Policy *base)
{
    buf_text(out, "static const List lists[] = {\n");
    for (size_t i = 0; i < base->lists.count; i++) {
        const List *list = &base->lists.items[i];
        buf_byte(out, '{');
        PUT_STR(out, list, name);
        PUT_NUMBER(out, list, tightens);
        put_patterns(out, &list->patterns);
        buf_text(out, "},\n");
    }
    buf_text(out, "};\n\n");
}

static void put_preset(Buf *out, const Policy *preset)
{
    buf_byte(out, '{');
    PUT_STR(out, preset, settings.name);
    PUT_STR(out, preset, settings.hash);
    PUT_NUMBER(out, preset, doubt);
    open_vec(out, "rules", "RuleUse", preset->rules.count);
    for (size_t i = 0; i < preset->rules.count; i++) {
        buf_format(out, "{&rules[%zu], ", i);
        PUT_NUMBER(out, &preset->rules.items[i], action);
        PUT_STR(out, &preset->rules.items[i], set_by);
        buf_text(out, "},\n");
    }
    close_vec(out, preset->rules.count);
    for (unsigned kind = 0; kind <= SOURCE_RULES; kind++) {
        size_t count = preset->index[kind].count;
        open_vec(out, str_format(out->arena, "index[%u]", kind).ptr, "uint32_t", count);
        for (size_t i = 0; i < count; i++)
            buf_format(out, "%u, ", preset->index[kind].items[i]);
        close_vec(out, count);
    }
    buf_text(out, ".lists = {(List *)lists, COUNT_OF(lists)},\n");
    if (preset->models.count)
        buf_text(out, ".built_in_models = {(ModelEntry *)models, COUNT_OF(models)},\n");
    buf_text(out, "},\n");
}

static const char preamble[] = "/* Written from rules/ by src/compile. */\n"
                               "#include \"policy/tables.h\"\n\n"
                               "extern const RuleNotes built_in_notes[];\n\n";

Str emit_tables(Arena *arena, const Policy *base, const Policy *const *presets, size_t count)
{
    Buf out = {arena};
    buf_text(&out, preamble);
    if (base->models.count) {
        buf_text(&out, "#include \"policy/models/tables.h\"\n\n");
        model_emit(&out, &base->models, "models");
    }
    put_lists(&out, base);
    put_rules(&out, base);
    buf_text(&out, "const Policy built_in_presets[] = {\n");
    for (size_t i = 0; i < count; i++)
        put_preset(&out, presets[i]);
    buf_text(&out, "};\nconst size_t built_in_preset_count = COUNT_OF(built_in_presets);\n");
    return buf_str(&out);
}

Str emit_notes(Arena *arena, const Policy *base)
{
    Buf out = {arena};
    buf_text(&out, preamble);
    buf_text(&out, "const RuleNotes built_in_notes[] = {\n");
    for (size_t i = 0; i < base->rules.count; i++) {
        const RuleNotes *notes = base->rules.items[i].rule->notes;
        buf_byte(&out, '{');
        PUT_STR(&out, notes, origin);
        PUT_STR(&out, notes, description);
        PUT_STR(&out, notes, definition);
        buf_text(&out, "},\n");
    }
    buf_text(&out, "};\n\nstatic const Sample samples[] = {\n");
    for (size_t i = 0; i < base->samples.count; i++) {
        const Sample *sample = &base->samples.items[i];
        buf_byte(&out, '{');
        PUT_STR(&out, sample, rule);
        PUT_STR(&out, sample, code);
        PUT_STR(&out, sample, origin);
        PUT_NUMBER(&out, sample, language);
        PUT_NUMBER(&out, sample, expected);
        PUT_NUMBER(&out, sample, platform);
        PUT_NUMBER(&out, sample, has_files);
        put_files(&out, &sample->files);
        buf_text(&out, "},\n");
    }
    buf_text(&out,
             "};\nconst Samples built_in_samples = {(Sample *)samples, COUNT_OF(samples)};\n");
    return buf_str(&out);
}
