/* Variables, arrays, the record and its fields. */
#include "commands/awk/awk.h"
#include "commands/text/line.h"
#include "model/files.h"
#include "model/posix_regex.h"
#include "value/items.h"

enum { MOST_ELEMENTS = 256, MOST_FIELDS = 256 };

/* Once a field has been assigned, the record is kept as its fields, each after this. */
#define FIELD_START STR("\035")

const Value *awk_get(const Awk *awk, Str name)
{
    const Value *value = table_get(awk->now.variables, name);
    return value ? value : value_none(awk->arena);
}

void awk_set(Awk *awk, Str name, const Value *value)
{
    awk->now.variables = table_set(awk->arena, awk->now.variables, name, value);
}

const Items *awk_array(const Awk *awk, Str name)
{
    const Value *value = awk_get(awk, name), *arrays = value_keep_kind(awk->arena, value, ALT_DICT);
    if (arrays != value)
        arrays = value_join(awk->arena, arrays, value_dict(awk->arena, NULL, NULL, 0, NULL));
    const Items *array = items_merged(awk->arena, arrays);
    budget_spend(awk->frame->analysis->budget, array->count / 4);
    return array;
}

Truth awk_has_key(const Awk *awk, const Items *array, const Value *key)
{
    key = value_as_text(awk->arena, key);
    for (size_t i = 0; key_is_definite(key) && i < array->count; i++)
        if (!array->keys[i]->plural && alt_equal(alt_of(array->keys[i]), alt_of(key)))
            return TRUTH_YES;
    return items_lookup(awk->arena, array, key) ? TRUTH_MAYBE : TRUTH_NO;
}

bool awk_split(const Awk *awk, Str text, const Value *separator, StrVec *fields)
{
    Analysis *analysis = awk->frame->analysis;
    Str pattern;
    *fields = (StrVec){0};
    budget_spend_bytes(analysis->budget, 4 * text.len);
    if (!value_known_text(separator, &pattern) || pattern.len == 0)
        return false;
    if (str_is(pattern, " ") || text.len == 0) {
        *fields = text_words(awk->arena, text, UNLIMITED);
    } else if (pattern.len == 1 || text_is_unknown(text)) {
        *fields = text_split(awk->arena, text, pattern, UNLIMITED, SIDE_LEFT);
    } else {
        const Regex *regex = posix_regex(analysis, pattern, POSIX_EXTENDED, false);
        RegexMatch match;
        while (regex && regex_find(regex, analysis->budget, text, 0, &match)) {
            if (match.groups[0].end == match.groups[0].start)
                return false;
            PUSH(awk->arena, fields, str_slice(text, 0, match.groups[0].start));
            text = str_skip(text, match.groups[0].end);
        }
        PUSH(awk->arena, fields, text);
        return regex != NULL;
    }
    return true;
}

const Value *awk_first_field(const Awk *awk, const Value *text, const Value *separator)
{
    bool is_name = separator->count == 1 && value_has_mark(separator, '=');
    return is_name ? value_with_taint(awk->arena, text, taint_derived(text->taint)) : text;
}

/* The separator is the one that held when the record was read. */
static bool split_record(const Awk *awk, const Value *record, StrVec *fields)
{
    Str text = alt_of(record).text;
    bool is_split = str_take(&text, FIELD_START);
    return awk_split(awk, text,
                     is_split ? value_text(awk->arena, FIELD_START) : awk_get(awk, STR("$FS")),
                     fields);
}

static const Value *as_line(Arena *arena, const Value *record, const void *awk)
{
    Str text = alt_of(record).text;
    if (!str_take(&text, FIELD_START))
        return record;
    record = value_text_like(arena, record, text);
    const Value *line = placeholder_fill(arena, record, FIELD_START, awk_get(awk, STR("OFS")));
    return line ? line : record;
}

static const Value *count_fields(Arena *arena, const Value *record, const void *awk)
{
    (void)arena;
    StrVec fields;
    return text_is_known(alt_of(record).text) && split_record(awk, record, &fields)
               ? awk_number(awk, (int64_t)fields.count)
               : awk_unknown_number(awk);
}

/* None stands for the last. Marks pass as ordinary characters, but may hold the missing fields. */
static const Value *field_of(Arena *arena, const Value *record, const Value *index, const void *awk)
{
    Str text = alt_of(record).text;
    StrVec fields;
    int64_t number = 0;
    bool is_last = alt_of(index).kind == ALT_NONE;
    bool is_known = is_last || awk_integer(alt_of(index).text, &number);
    if (is_known && number == 0 && !is_last)
        return as_line(arena, record, awk);
    record = number == 1 ? awk_first_field(awk, record, awk_get(awk, STR("$FS"))) : record;
    if (!split_record(awk, record, &fields))
        return value_text_like(arena, record, line_stand_in(text));
    if (!is_known && text_is_known(text))
        return items_any(arena, alt_of(list_of_texts(arena, record, fields, record)).items);
    number = is_last ? (int64_t)fields.count : number;
    return value_text_like(arena, record,
                           number > 0 && (size_t)number <= fields.count ? fields.items[number - 1]
                           : text_is_known(text)                        ? STR("")
                                                                        : line_stand_in(text));
}

static const Value *load_element(Awk *awk, Str name, const Value *key)
{
    ModelFrame *frame = awk->frame;
    Str variable;
    if (str_is(name, "ENVIRON"))
        return value_known_text(key, &variable)
                   ? environment_get(frame->analysis, frame->process, variable)
                   : environment_whole(frame->analysis);
    const Items *array = awk_array(awk, name);
    return value_join(awk->arena, items_lookup(awk->arena, array, key),
                      awk_has_key(awk, array, key) == TRUTH_YES ? NULL : value_none(awk->arena));
}

static bool is_field_count(const AwkNode *node)
{
    return node->kind == AWK_VARIABLE && str_is(node->text, "NF");
}

static const Value *subscript(Awk *awk, const AwkNode *target)
{
    return value_as_text(awk->arena, awk_evaluate(awk, target->parts.items[0]));
}

const Value *awk_load(Awk *awk, const AwkNode *target)
{
    if (target && target->kind == AWK_ELEMENT)
        return load_element(awk, target->text, subscript(awk, target));
    if (target && target->kind == AWK_VARIABLE && !is_field_count(target))
        return awk_get(awk, target->text);
    const Value *record = value_as_text(awk->arena, awk_get(awk, STR("$0")));
    if (!target || target->kind == AWK_VARIABLE)
        return value_map(awk->arena, record, target ? count_fields : as_line, awk);
    const Value *index =
        is_field_count(target->parts.items[0]) ? value_none(awk->arena) : subscript(awk, target);
    return value_map_pairs(awk->arena, record, index, field_of, awk);
}

/* `value` is NULL to keep that many fields. */
static const Value *with_field(Awk *awk, const Value *record, const Value *index,
                               const Value *value)
{
    Arena *arena = awk->arena;
    Str text = alt_of(record).text;
    StrVec fields;
    int64_t number;
    if (!value_known_number(index, &number) || number < 0 || number > MOST_FIELDS ||
        !split_record(awk, record, &fields) ||
        (!text_is_known(text) && (size_t)number >= fields.count)) {
        /* Masking the value of a setting leaves its name. */
        if (value && value_known_number(index, &number) && number == 2)
            record = awk_first_field(awk, record, awk_get(awk, STR("$FS")));
        Taint taint = value ? taint_join(record->taint, value->taint) : record->taint;
        return value_with_taint(arena, value_text_like(arena, record, text_blurred(text)), taint);
    }
    Values parts = values_one(arena, value_text(arena, STR("")));
    for (size_t i = 0; i < (size_t)number || (value && i < fields.count); i++)
        PUSH(arena, &parts,
             value && i + 1 == (size_t)number
                 ? value
                 : value_text_like(arena, record, i < fields.count ? fields.items[i] : STR("")));
    return value_join_texts(arena, parts.items, parts.count, FIELD_START);
}

void awk_store(Awk *awk, const AwkNode *target, const Value *value)
{
    Arena *arena = awk->arena;
    ModelFrame *frame = awk->frame;
    if (target && target->kind == AWK_ELEMENT) {
        const Value *key = value_with_taint(arena, subscript(awk, target), (Taint){0});
        if (value && str_is(target->text, "ARGV")) /* awk goes on to read it */
            files_read(frame->analysis, frame->process, frame->site, value, 0);
        awk_set(awk, target->text,
                dict_with(arena, awk_array(awk, target->text), key, value, MOST_ELEMENTS));
        return;
    }
    if (target && target->kind == AWK_VARIABLE && !is_field_count(target)) {
        awk_set(awk, target->text, value);
        return;
    }
    if (!value || (target && target->kind != AWK_FIELD && !is_field_count(target)))
        return;
    const Value *index = !target                     ? NULL
                         : target->kind == AWK_FIELD ? subscript(awk, target)
                                                     : value;
    const Value *record = NULL;
    int64_t number;
    if (!index || (index != value && value_known_number(index, &number) && number == 0)) {
        record = value;
        bool by_width = table_get(awk->now.variables, STR("FPAT")) ||
                        table_get(awk->now.variables, STR("FIELDWIDTHS"));
        awk_set(awk, STR("$FS"), by_width ? value_none(arena) : awk_get(awk, STR("FS")));
    } else {
        FOR_EACH (one, arena, value_as_text(arena, awk_get(awk, STR("$0"))))
            record =
                value_join(arena, record,
                           with_field(awk, one, index, target->kind == AWK_FIELD ? value : NULL));
    }
    awk_set(awk, STR("$0"), record);
}
