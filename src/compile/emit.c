/* The functions named `…_of` give an initialiser, and write out the arrays that it points to. */
#include "compile/emit.h"

#include "compile/models.h"

static const char *patterns_of(Literals *literals, const Patterns *patterns)
{
    Buf items = {literals->out.arena};
    for (size_t i = 0; i < patterns->count; i++) {
        const Pattern *pattern = &patterns->items[i];
        buf_format(&items,
                   "{.text=%s,.path=%s,.kind=%u,.base=%u,.list=%u,.excludes=%d,.letters=%uU,."
                   "platform=%u},",
                   literal_str(items.arena, pattern->text), literal_str(items.arena, pattern->path),
                   pattern->kind, pattern->base, pattern->list, pattern->excludes, pattern->letters,
                   pattern->platform);
    }
    return literal_vec(literals, "Pattern", &items, patterns->count);
}

static const char *tests_of(Literals *literals, const Condition *condition)
{
    Buf items = {literals->out.arena};
    for (size_t i = 0; i < condition->tests.count; i++) {
        const Test *test = &condition->tests.items[i];
        buf_format(
            &items,
            "{.field=%u,.kind=%u,.negated=%d,.taint=%u,.position=%u,.keyword=%s,.patterns=%s},",
            test->field, test->kind, test->negated, test->taint, test->position,
            literal_str(items.arena, test->keyword), patterns_of(literals, &test->patterns));
    }
    return literal_vec(literals, "Test", &items, condition->tests.count);
}

static const char *conditions_of(Literals *literals, const Conditions *conditions)
{
    Buf items = {literals->out.arena};
    for (size_t i = 0; i < conditions->count; i++)
        buf_format(&items, "{%u,%s},", conditions->items[i].kinds,
                   tests_of(literals, &conditions->items[i]));
    return literal_vec(literals, "Condition", &items, conditions->count);
}

static const char *rules_of(Literals *literals, const Policy *preset)
{
    Arena *arena = literals->out.arena;
    Buf rules = {arena}, uses = {arena};
    for (size_t i = 0; i < preset->rules.count; i++) {
        const Rule *rule = preset->rules.items[i].rule;
        buf_format(&rules, "{.id=%s,.message=%s,.advice=%s,.pattern=%s,.match=%s,",
                   literal_str(arena, rule->id), literal_str(arena, rule->message),
                   literal_str(arena, rule->advice), literal_str(arena, rule->pattern),
                   conditions_of(literals, &rule->match));
        buf_format(&rules,
                   ".unless=%s,.language=%u,.action=%u,.maybe=%u,.doubt=%d,.notes=&built_in_notes[%"
                   "zu]},\n",
                   conditions_of(literals, &rule->unless), rule->language, rule->action,
                   rule->maybe, rule->doubt, i);
    }
    const char *array = literal_array(literals, "Rule", &rules);
    for (size_t i = 0; i < preset->rules.count; i++)
        buf_format(&uses, "{&%s[%zu],%u,%s},", array, i, preset->rules.items[i].action,
                   literal_str(arena, preset->rules.items[i].set_by));
    return literal_vec(literals, "RuleUse", &uses, preset->rules.count);
}

static const char *lists_of(Literals *literals, const Policy *base)
{
    Buf items = {literals->out.arena};
    for (size_t i = 0; i < base->lists.count; i++) {
        const List *list = &base->lists.items[i];
        buf_format(&items, "{%s,%s,.tightens=%d},\n", literal_str(items.arena, list->name),
                   patterns_of(literals, &list->patterns), list->tightens);
    }
    return literal_vec(literals, "List", &items, base->lists.count);
}

static const char preamble[] = "/* Written from rules/ by src/compile. */\n"
                               "#include \"policy/models/tables.h\"\n"
                               "#include \"policy/tables.h\"\n\n"
                               "extern const RuleNotes built_in_notes[];\n\n";

Str emit_tables(Arena *arena, const Policy *base, const Policy *const *presets, size_t count)
{
    Literals literals = {{arena}};
    Buf rows = {arena};
    buf_text(&literals.out, preamble);
    const char *models = emit_models(&literals, &base->models), *lists = lists_of(&literals, base);
    for (size_t i = 0; i < count; i++) {
        const Policy *preset = presets[i];
        buf_format(
            &rows, "{.settings={%s,%s},.doubt=%u,.rules=%s,.lists=%s,.built_in_models=%s,.index={",
            literal_str(arena, preset->settings.name), literal_str(arena, preset->settings.hash),
            preset->doubt, rules_of(&literals, preset), lists, models);
        for (unsigned kind = 0; kind <= SOURCE_RULES; kind++) {
            Buf numbers = {arena};
            for (size_t k = 0; k < preset->index[kind].count; k++)
                buf_format(&numbers, "%u,", preset->index[kind].items[k]);
            buf_format(&rows, "%s,",
                       literal_vec(&literals, "uint32_t", &numbers, preset->index[kind].count));
        }
        buf_text(&rows, "}},\n");
    }
    buf_format(
        &literals.out,
        "const Policy built_in_presets[] = {%s};\nconst size_t built_in_preset_count = %zu;\n",
        buf_str(&rows).ptr, count);
    return buf_str(&literals.out);
}

static const char *files_of(Literals *literals, const StatedDisk *files)
{
    Buf items = {literals->out.arena};
    for (size_t i = 0; i < files->count; i++)
        buf_format(&items, "{.kind=%u,.name=%s,.contents=%s},", files->items[i].kind,
                   literal_str(items.arena, files->items[i].name),
                   literal_str(items.arena, files->items[i].contents));
    return literal_vec(literals, "StatedPart", &items, files->count);
}

Str emit_notes(Arena *arena, const Policy *base)
{
    Literals literals = {{arena}};
    Buf samples = {arena};
    buf_format(&literals.out, "%sconst RuleNotes built_in_notes[] = {\n", preamble);
    for (size_t i = 0; i < base->rules.count; i++) {
        const RuleNotes *notes = base->rules.items[i].rule->notes;
        buf_format(&literals.out, "{.origin=%s,.description=%s,.definition=%s},\n",
                   literal_str(arena, notes->origin), literal_str(arena, notes->description),
                   literal_str(arena, notes->definition));
    }
    buf_text(&literals.out, "};\n");
    for (size_t i = 0; i < base->samples.count; i++) {
        const Sample *sample = &base->samples.items[i];
        buf_format(&samples,
                   "{.rule=%s,.code=%s,.origin=%s,.language=%u,.expected=%u,.platform=%u,.has_"
                   "files=%d,.files=%s},\n",
                   literal_str(arena, sample->rule), literal_str(arena, sample->code),
                   literal_str(arena, sample->origin), sample->language, sample->expected,
                   sample->platform, sample->has_files, files_of(&literals, &sample->files));
    }
    const char *all = literal_vec(&literals, "Sample", &samples, base->samples.count);
    buf_format(&literals.out, "const Samples built_in_samples = %s;\n", all);
    return buf_str(&literals.out);
}
