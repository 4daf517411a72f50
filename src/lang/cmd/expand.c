/* Variables, arguments and their modifiers. */
#include "lang/cmd/batch.h"
#include "model/files.h"
#include "value/edit.h"

static Str spelt(Arena *arena, Str path)
{
    return path_spelt(arena, PLATFORM_WINDOWS, path);
}

static const Value *lookup(Batch *batch, const Table *environment, Str written)
{
    Arena *arena = batch->arena;
    Str name = text_recase(arena, written, CASE_UPPER);
    Process process = *batch->process;
    process.environment = environment;
    if (!table_get(environment, name) && str_among(name, "RANDOM ERRORLEVEL DATE TIME"))
        return value_hole(arena, HOLE_NUMBER, (Taint){0});
    return str_is(name, "CD") ? value_edit(arena, process.cwd, spelt)
                              : environment_get(batch->analysis, &process, name);
}

const Value *batch_variable(Batch *batch, Str name)
{
    return lookup(batch, batch->process->environment, name);
}

void batch_set(Batch *batch, Str name, const Value *value)
{
    environment_set(batch->analysis, batch->process, batch->site,
                    text_recase(batch->arena, name, CASE_UPPER), value);
}

const Value *batch_path(Batch *batch, const Value *like, Str word)
{
    Str path = str_replace_byte(batch->arena, cmd_unquoted(batch->arena, word), '\\', '/');
    path = str_replace_byte(batch->arena, path, '*', GLOB_ANY);
    return value_text_like(batch->arena, like, str_replace_byte(batch->arena, path, '?', GLOB_ONE));
}

/* `~start,length` or `old=new`. */
static Str edited(Arena *arena, Str text, const void *context)
{
    Str edit = *(const Str *)context;
    if (!str_take(&edit, STR("~"))) {
        Str old = str_cut(&edit, '=');
        return old.len && old.ptr[0] != '*' ? text_replace(arena, text, old, edit, UNLIMITED)
                                            : text_blurred(text);
    }
    int64_t start = 0, length = 0;
    Str first = str_cut(&edit, ',');
    if (first.len > 6 || edit.len > 6 || (first.len && !str_to_int(first, &start)) ||
        (edit.len && !str_to_int(edit, &length)))
        return text_blurred(text);
    if (text.len == 1 && text.ptr[0] == HOLE_NUMBER)
        return text;
    text = text_slice(arena, text, (Slice){start, 0, 1, true, false});
    return edit.len ? text_slice(arena, text, (Slice){0, length, 1, false, true}) : text;
}

static const Value *named(Batch *batch, const Table *environment, Str inner)
{
    Str name = str_cut(&inner, ':');
    const Value *value = value_as_text(batch->arena, lookup(batch, environment, name));
    return inner.len ? value_map_text(batch->arena, value, edited, &inner) : value;
}

/* Of a full path: `d` and `p` give its folder, `n` its stem and `x` its extension. */
static Str path_parts(Arena *arena, Str path, const void *context)
{
    Str letters = *(const Str *)context, name = path_name(path);
    Str stem = str_slice(name, 0, str_find_last_byte(name, '.'));
    Buf parts = {arena};
    if (text_has(letters, 'p')) {
        buf_add(&parts, text_strip(spelt(arena, path_parent(path)), STR("\\"), SIDE_RIGHT));
        buf_byte(&parts, '\\');
    } else if (text_has(letters, 'd')) {
        buf_add(&parts, str_slice(spelt(arena, path), 0, 2));
    }
    buf_add(&parts, text_has(letters, 'n') ? stem : STR(""));
    buf_add(&parts, text_has(letters, 'x') ? str_skip(name, stem.len) : STR(""));
    return text_has(letters, 'f') || str_is(letters, "s") ? spelt(arena, path)
           : parts.len || text_has(letters, 'x')          ? buf_str(&parts)
                                                          : text_of_mark(HOLE_NUMBER);
}

static const Value *argument(Batch *batch, char digit)
{
    Arena *arena = batch->arena;
    Values arguments = batch->arguments;
    Str file = batch->script->source->file;
    if (digit == '0')
        return value_text(arena, file.len ? file : text_temp_name(arena, 0));
    if (!batch->arguments_known)
        return value_hole(arena, HOLE_INPUT, (Taint){0});
    if (digit == '*')
        return values_text(arena, arguments, STR(" "));
    size_t index = (size_t)(digit - '1');
    return index < arguments.count ? arguments.items[index] : value_text(arena, STR(""));
}

/* `1`, `x` or `~dpx`, after its percent signs. NULL, with nothing taken, if it is none of those. */
static const Value *take_parameter(Batch *batch, Str *rest, bool may_be_argument)
{
    enum { MOST_MODIFIERS = 10 };
    bool is_modified = str_at(*rest, 0) == '~';
    size_t at = is_modified;
    while (is_modified && at <= MOST_MODIFIERS && str_at(*rest, at) &&
           strchr("fdpnxsatz", to_lower(rest->ptr[at])))
        at++;
    for (at++; at-- > is_modified;) {
        char c = str_at(*rest, at);
        const Value *value = may_be_argument && (is_digit(c) || c == '*')
                                 ? argument(batch, c)
                                 : table_get(batch->loop_variables, str_slice(*rest, at, at + 1));
        if (!value)
            continue;
        Str letters = str_lower(batch->arena, str_slice(*rest, 1, at));
        *rest = str_skip(*rest, at + 1);
        value = is_modified ? value_edit(batch->arena, value, cmd_unquoted) : value;
        if (!letters.len)
            return value;
        return value_map_text(batch->arena, files_resolve(batch->analysis, batch->process, value),
                              path_parts, &letters);
    }
    return NULL;
}

/* What follows a `%` or a `!`. NULL if that stands for itself. */
static const Value *take_reference(Batch *batch, Str *rest, char sign)
{
    bool is_doubled = sign == '%' && str_take(rest, STR("%"));
    size_t end = str_find_byte(*rest, sign);
    Str inner = str_slice(*rest, 0, end), name = str_slice(inner, 0, str_find_byte(inner, ':'));
    budget_spend_bytes(batch->analysis->budget, inner.len);
    bool is_name = !is_doubled && end != NOT_FOUND && name.len && !text_has(name, ' ') &&
                   !text_has(name, '"') && !text_has(name, '\\') && !is_digit(name.ptr[0]) &&
                   name.ptr[0] != '~' && !table_get(batch->loop_variables, name);
    /* Whether `!` expands is a setting, so it is taken to around any name. */
    if (sign == '!' && !(is_name && is_word(name.ptr[0])))
        return NULL;
    if (!is_name)
        return take_parameter(batch, rest, !is_doubled);
    *rest = str_skip(*rest, end + 1);
    return named(batch, sign == '%' ? batch->line_environment : batch->process->environment, inner);
}

const Value *batch_expand(Batch *batch, Str text)
{
    Arena *arena = batch->arena;
    Value like = {.origin = batch->site};
    Taint taint = batch->script->taint;
    like.taint = taint.kinds & TAINT_DECODED || !text_is_known(text) ? taint : like.taint;
    Values parts = {0};
    Buf literal = {arena};
    while (text.len) {
        char c = text.ptr[0];
        text = str_skip(text, 1);
        const Value *value =
            (c == '%' || c == '!') && !batch->is_expanded ? take_reference(batch, &text, c) : NULL;
        if (!value) {
            buf_byte(&literal, c);
            continue;
        }
        PUSH(arena, &parts, value_text_like(arena, &like, buf_str(&literal)));
        PUSH(arena, &parts, value);
        literal = (Buf){arena};
    }
    PUSH(arena, &parts, value_text_like(arena, &like, buf_str(&literal)));
    return values_text(arena, parts, STR(""));
}
