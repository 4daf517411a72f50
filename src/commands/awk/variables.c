/* Variables, arrays, the record and its fields. The last two are the variables `$0` and `$*`. */
#include "commands/awk/awk.h"
#include "commands/text/line.h"
#include "model/files.h"
#include "value/items.h"

enum { MOST_ELEMENTS = 256, MOST_FIELDS = 256 };

const Value *awk_get(const Awk *awk, Str name)
{
    const Value *value = table_get(awk->now.variables, name);
    return value ? value : awk->none;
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
    budget_spend(awk->budget, array->count / 4);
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

/* False if they cannot be told. Marks pass as ordinary characters. */
static bool cut_fields(const Awk *awk, Str text, Str separator, StrVec *fields)
{
    if (str_is(separator, " ") || text.len == 0) {
        *fields = text_words(awk->arena, text, UNLIMITED);
    } else if (separator.len == 1 || text_is_unknown(text)) {
        *fields = text_split(awk->arena, text, separator, UNLIMITED, SIDE_LEFT);
    } else {
        RegexScan scan = {posix_regex(awk->frame->analysis, separator, POSIX_EXTENDED, false),
                          awk->budget, text};
        while (scan.regex && regex_next(&scan)) {
            if (regex_group(&scan, 0).len == 0)
                return false;
            PUSH(awk->arena, fields, scan.before);
        }
        PUSH(awk->arena, fields, scan.after);
        return scan.regex != NULL;
    }
    return true;
}

static const Value *split_one(Arena *arena, const Value *one, const Value *separator,
                              const void *context)
{
    const Awk *awk = context;
    Str text = alt_of(one).text, pattern;
    StrVec texts = {0};
    Values fields = {0};
    budget_spend_bytes(awk->budget, 4 * text.len);
    bool is_cut = value_known_text(separator, &pattern) && pattern.len &&
                  cut_fields(awk, text, pattern, &texts);
    for (size_t i = 0; is_cut && i < texts.count; i++)
        PUSH(arena, &fields, awk_input(arena, one, texts.items[i]));
    if (fields.count &&
        text_has(pattern, '=')) /* what precedes that in a secret is only its name */
        fields.items[0] = value_with_taint(arena, fields.items[0], taint_derived(one->taint));
    return value_list(
        arena, fields.items, fields.count,
        is_cut && text_is_known(text) ? NULL : value_text_like(arena, one, line_stand_in(text)));
}

const Value *awk_split(Awk *awk, const Value *text, const Value *separator)
{
    return value_map_pairs(awk->arena, value_as_text(awk->arena, text), separator, split_one, awk);
}

const Value *awk_count(const Awk *awk, const Value *lists)
{
    const Value *count = NULL;
    FOR_ALTS (list, lists)
        count = value_join(awk->arena, count,
                           list->items->rest ? awk->number
                                             : awk_number(awk, (int64_t)list->items->count));
    return count;
}

const Value *awk_joined(const Awk *awk, Values parts, Str separator)
{
    const Value *text = parts.count ? parts.items[0] : awk->none;
    for (size_t i = 1; i < parts.count; i++)
        text = value_concat(awk->arena, value_concat(awk->arena, text, awk_get(awk, separator)),
                            parts.items[i]);
    return text;
}

/* None stands for the last. */
static const Value *field_of(Arena *arena, const Value *list, const Value *index, const void *awk)
{
    const Items *fields = alt_of(list).items;
    int64_t number = (int64_t)fields->count;
    bool is_last = alt_of(index).kind == ALT_NONE;
    if (!is_last && !awk_integer(index, &number))
        return fields->rest ? fields->rest
                            : value_join(arena, items_any(arena, fields), awk_get(awk, STR("$0")));
    if (is_last && number &&
        fields->rest) /* the last that we see may stand for those in the rest */
        return value_tainted(arena, fields->items[number - 1], fields->rest->taint);
    if (number > 0 && (size_t)number <= fields->count)
        return fields->items[number - 1];
    return number == 0 && !is_last ? awk_get(awk, STR("$0"))
           : fields->rest          ? fields->rest
                                   : value_text(arena, STR(""));
}

/* `value` is NULL to delete it. */
static void set_element(Awk *awk, Str name, const Value *key, const Value *value)
{
    key = value_with_taint(awk->arena, value_as_text(awk->arena, key), (Taint){0});
    awk_set(awk, name, dict_with(awk->arena, awk_array(awk, name), key, value, MOST_ELEMENTS));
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
    const Value *found = items_lookup(awk->arena, array, key);
    if (awk_has_key(awk, array, key) == TRUTH_YES)
        return found;
    /* Reading an element makes it, as `seen[$1]` alone is meant to. */
    found = value_join(awk->arena, found, awk->none);
    set_element(awk, name, key, key_is_definite(key) ? found : awk->none);
    return found;
}

const Value *awk_load(Awk *awk, AwkOperand operand)
{
    bool is_count = str_is(operand.name, "NF");
    if (operand.kind == AWK_VALUE || !awk->now.reached)
        return awk->now.reached ? operand.value : awk->none;
    if (operand.kind == AWK_VARIABLE)
        return is_count ? awk_count(awk, awk_get(awk, STR("$*"))) : awk_get(awk, operand.name);
    if (!operand.value)
        return awk_get(awk, STR("$0"));
    const Value *text = value_as_text(awk->arena, operand.value);
    if (operand.kind == AWK_FIELD)
        return value_map_pairs(awk->arena, awk_get(awk, STR("$*")), is_count ? awk->none : text,
                               field_of, awk);
    return operand.kind == AWK_ELEMENT ? load_element(awk, operand.name, text)
                                       : awk_operate(awk, STR("~"), awk_get(awk, STR("$0")), text);
}

static void set_record(Awk *awk, const Value *record)
{
    bool by_width = table_get(awk->now.variables, STR("FPAT")) ||
                    table_get(awk->now.variables, STR("FIELDWIDTHS"));
    awk_set(awk, STR("$0"), record);
    awk_set(awk, STR("$*"), awk_split(awk, record, by_width ? awk->none : awk_get(awk, STR("FS"))));
}

/* `value` is NULL to keep that many fields. */
static void set_field(Awk *awk, const Value *index, const Value *value)
{
    Arena *arena = awk->arena;
    const Value *old = awk_get(awk, STR("$0")), *record = NULL, *lists = NULL;
    int64_t number = -1;
    value_known_number(index, &number);
    FOR_ALTS (list, awk_get(awk, STR("$*"))) {
        const Items *fields = list->items;
        if (number < 0 || number > MOST_FIELDS ||
            (fields->rest && (size_t)number >= fields->count)) {
            /* Masking the value of a setting leaves its name. */
            Taint kept =
                value && number == 2 && fields->count ? fields->items[0]->taint : old->taint;
            Value like = {value ? taint_join(kept, value->taint) : kept, old->origin};
            const Value *blurred =
                value_text_like(arena, &like, text_blurred(value_summary(arena, old)));
            record = value_join(arena, record, blurred);
            lists = value_join(arena, lists, value_list(arena, NULL, 0, blurred));
            continue;
        }
        Values parts = {0};
        for (size_t i = 0; i < (size_t)number || (value && i < fields->count); i++)
            PUSH(arena, &parts,
                 value && i + 1 == (size_t)number ? value
                 : i < fields->count              ? fields->items[i]
                                                  : value_text(arena, STR("")));
        budget_spend(awk->budget, parts.count);
        record = value_join(arena, record, awk_joined(awk, parts, STR("OFS")));
        lists = value_join(
            arena, lists, value_list(arena, parts.items, parts.count, value ? fields->rest : NULL));
    }
    awk_set(awk, STR("$0"), record);
    awk_set(awk, STR("$*"), lists);
}

void awk_store(Awk *awk, AwkOperand target, const Value *value)
{
    ModelFrame *frame = awk->frame;
    int64_t number;
    if (!awk->now.reached)
        return;
    if (target.kind == AWK_ELEMENT) {
        if (value && str_is(target.name, "ARGV")) /* awk goes on to read it */
            files_read(frame->analysis, frame->process, frame->site, value, 0);
        set_element(awk, target.name, target.value, value);
    } else if (target.kind == AWK_VARIABLE && value && str_is(target.name, "NF")) {
        set_field(awk, value, NULL);
    } else if (target.kind == AWK_VARIABLE) {
        awk_set(awk, target.name, value);
    } else if (target.kind == AWK_FIELD && value) {
        if (!target.value || (value_known_number(target.value, &number) && number == 0))
            set_record(awk, value);
        else
            set_field(awk, target.value, value);
    }
}
