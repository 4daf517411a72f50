/* Filters that test, change or split each text on its own. */
#include "model/apply/frame.h"
#include "model/files.h"
#include "model/paths.h"
#include "model/posix_regex.h"
#include "value/codec.h"

/* One text on its way through a filter. */
typedef struct {
    Frame *frame;
    Arena *arena;
    Filter filter;
    Str argument;
    StrVec results;
    Taint gained;
} Pass;

static void give(Pass *pass, Str text)
{
    PUSH(pass->arena, &pass->results, text);
}

static bool find(Pass *pass, Str text, size_t start, RegexMatch *match)
{
    Analysis *analysis = pass->frame->analysis;
    /* The loader has seen that it compiles. */
    return regex_find(regex_cached(analysis, pass->argument), analysis->budget, text, start, match);
}

static bool is_outside(Pass *pass, Str text)
{
    Analysis *analysis = pass->frame->analysis;
    const Value *paths =
        files_resolve(analysis, pass->frame->process, value_text(pass->arena, text));
    for (size_t i = 0; i < paths->count; i++)
        if (paths_outside(analysis, paths->alts[i].text))
            return true;
    return false;
}

static bool is_listed(Pass *pass, Str text)
{
    Analysis *analysis = pass->frame->analysis;
    return policy_list_has(analysis->policy, pass->arena, pass->argument, text) ||
           (str_at(text, 0) == '/' && policy_list_has_path(analysis->policy, pass->arena,
                                                           pass->argument, text, &analysis->place));
}

static void keep_if(Pass *pass, Str text)
{
    Filter filter = pass->filter;
    bool holds = filter == FILTER_HAS || filter == FILTER_LACKS
                     ? matches_globs(text, pass->argument)
                 : filter == FILTER_MATCH || filter == FILTER_MISMATCH ? find(pass, text, 0, NULL)
                 : filter == FILTER_IN || filter == FILTER_NOT_IN      ? is_listed(pass, text)
                 : filter == FILTER_KNOWN                              ? !text_has_open_hole(text)
                 : filter == FILTER_UNKNOWN                            ? text_is_unknown(text)
                                                                       : is_outside(pass, text);
    if (holds != (filter == FILTER_LACKS || filter == FILTER_MISMATCH || filter == FILTER_NOT_IN))
        give(pass, text);
}

static void extract_or_remove(Pass *pass, Str text)
{
    Buf kept = {pass->arena};
    size_t copied = 0;
    RegexMatch match;
    for (size_t at = 0; find(pass, text, at, &match);) {
        Span whole = match.groups[0], wanted = whole;
        for (size_t i = REGEX_GROUPS; i-- > 1;)
            wanted = match.set[i] ? match.groups[i] : wanted;
        if (pass->filter == FILTER_EXTRACT)
            give(pass, str_slice(text, wanted.start, wanted.end));
        else
            buf_add(&kept, str_slice(text, copied, whole.start));
        copied = whole.end;
        at = whole.end > at && whole.end > whole.start ? whole.end
                                                       : (whole.end > at ? whole.end : at) + 1;
    }
    if (pass->filter == FILTER_REMOVE)
        give(pass, str_concat(pass->arena, buf_str(&kept), str_skip(text, copied)));
}

static void cut(Pass *pass, Str text)
{
    Str separator = pass->argument;
    size_t at = separator.len ? str_find(text, separator) : NOT_FOUND;
    if (pass->filter == FILTER_BEFORE)
        give(pass, str_slice(text, 0, at));
    bool found = at != NOT_FOUND;
    while (at != NOT_FOUND && pass->filter != FILTER_BEFORE) {
        if (pass->filter == FILTER_SPLIT)
            give(pass, str_slice(text, 0, at));
        text = str_skip(text, at + separator.len);
        at = pass->filter == FILTER_AFTER ? NOT_FOUND : str_find(text, separator);
    }
    if (pass->filter == FILTER_SPLIT || (found && pass->filter != FILTER_BEFORE))
        give(pass, text);
}

static void lines(Pass *pass, Str text)
{
    while (text.len) {
        for (Str line = str_cut(&text, '\n'); line.len;) {
            Str part = str_cut(&line, '\0');
            if (part.len)
                give(pass, part);
        }
    }
}

static void pieces(Pass *pass, Str text)
{
    pass->results = pass->filter == FILTER_WORDS ? codec_shell_split(pass->arena, text)
                                                 : format_sql_statements(pass->arena, text);
}

/* The name of something unknown is unknown, but it is only a name. */
static Str base_name(Pass *pass, Str path)
{
    Str name = path_name(path);
    char picked = GLOB_PICKED;
    return text_is_unknown(name) && !text_has(name, HOLE_LOST)
               ? str_copy(pass->arena, (Str){&picked, 1})
               : name;
}

static Str folder_name(Str path)
{
    Str parent = path_parent(path);
    return text_has_open_hole(path_name(path)) && text_is_unknown(path) ? path
           : parent.len                                                 ? parent
                                                                        : STR(".");
}

/* As `os.path.split` has them: a slash at the end is followed by an empty name. */
static Str path_head(Str path)
{
    if (text_is_unknown(path))
        return path;
    Str head = str_slice(path, 0, str_find_last_byte(path, '/') + 1), trimmed = head;
    while (str_ends(trimmed, STR("/")))
        trimmed.len--;
    return trimmed.len ? trimmed : head;
}

static Str path_tail(Pass *pass, Str path)
{
    return str_ends(path, STR("/")) ? STR("") : base_name(pass, path);
}

/* As pathlib spells it: without `.` or empty names, but with every `..`. */
static Str pure_path(Arena *arena, Str path)
{
    Buf pure = {arena};
    buf_text(&pure, str_at(path, 0) == '/' ? "/" : "");
    for (size_t root = pure.len; path.len;) {
        Str name = str_cut(&path, '/');
        if (name.len == 0 || str_is(name, "."))
            continue;
        buf_text(&pure, pure.len > root ? "/" : "");
        buf_add(&pure, name);
    }
    return pure.len ? buf_str(&pure) : STR(".");
}

/* From the last dot of the last name, unless only dots come before that. */
static Str extension(Str path)
{
    Str name = str_skip(path, str_find_last_byte(path, '/') + 1);
    while (str_take(&name, STR(".")))
        continue;
    for (size_t at = name.len; at-- > 0;)
        if (name.ptr[at] == '.' || is_open_hole(name.ptr[at]))
            return str_skip(name, at);
    return STR("");
}

static Str first_text(Pass *pass, const Value *value)
{
    return value_as_text(pass->arena, value)->alts[0].text;
}

static Str variable(Pass *pass, Str name)
{
    const Value *value = environment_get(pass->frame->analysis, pass->frame->process, name);
    pass->gained = taint_join(pass->gained, value->taint);
    return first_text(pass, value);
}

static Str expand_variables(Pass *pass, Str text)
{
    Buf expanded = {pass->arena};
    while (text_has(text, '$')) {
        buf_add(&expanded, str_cut(&text, '$'));
        bool braced = str_take(&text, STR("{"));
        size_t end = 0;
        while (is_word(str_at(text, end)))
            end++;
        buf_add(&expanded, end ? variable(pass, str_slice(text, 0, end)) : STR("$"));
        text = str_skip(text, end + (braced && str_at(text, end) == '}'));
    }
    buf_add(&expanded, text);
    return buf_str(&expanded);
}

static Str picked(Pass *pass, Str text)
{
    char *copy = arena_copy(pass->arena, text.ptr, text.len);
    for (size_t i = 0; i < text.len; i++) {
        bool whole_name = (i == 0 || copy[i - 1] == '/' || is_space(copy[i - 1])) &&
                          (i + 1 == text.len || copy[i + 1] == '/' || is_space(copy[i + 1]));
        if (copy[i] == GLOB_ANY && whole_name)
            copy[i] = GLOB_PICKED;
    }
    return (Str){copy, text.len};
}

static Str decode(Pass *pass, Str text, bool (*decoder)(Arena *, Str, Str *))
{
    pass->gained.kinds |= TAINT_DECODED;
    char hole = text_has(text, HOLE_LOST) ? HOLE_LOST : HOLE_OUTPUT;
    if (!decoder(pass->arena, text, &text))
        return str_copy(pass->arena, (Str){&hole, 1});
    return text;
}

static Str changed(Pass *pass, Str text)
{
    Arena *arena = pass->arena;
    char hole = HOLE_OUTPUT;
    switch (pass->filter) {
    case FILTER_LOWER:
        return str_lower(arena, text);
    case FILTER_TRIM:
        return str_trim(text);
    case FILTER_BASENAME:
        return base_name(pass, text);
    case FILTER_DIRNAME:
        return folder_name(text);
    case FILTER_PATH_HEAD:
        return path_head(text);
    case FILTER_PATH_TAIL:
        return path_tail(pass, text);
    case FILTER_PURE_PATH:
        return pure_path(arena, text);
    case FILTER_EXTENSION:
        return extension(text);
    case FILTER_NORMALISE:
        return path_normalise(arena, text);
    case FILTER_EXPAND_USER:
        return path_expand_user(arena, variable(pass, STR("HOME")), text);
    case FILTER_EXPAND_VARS:
        return expand_variables(pass, text);
    case FILTER_GLOB:
        return text_from_pattern(arena, text);
    case FILTER_PICKED:
        return picked(pass, text);
    case FILTER_UNESCAPE:
        return codec_unescape(arena, text, false);
    case FILTER_QUOTE:
        return codec_shell_quote(arena, text);
    case FILTER_BASE64_DECODE:
        return decode(pass, text, codec_base64_decode);
    case FILTER_BASE32_DECODE:
        return decode(pass, text, codec_base32_decode);
    case FILTER_HEX_DECODE:
        return decode(pass, text, codec_hex_decode);
    case FILTER_URL_DECODE:
        return codec_percent_decode(arena, text);
    case FILTER_BASE64_ENCODE:
        return text_is_known(text) ? codec_base64_encode(arena, text)
                                   : str_copy(arena, (Str){&hole, 1});
    case FILTER_ROT13:
        return codec_rot13(arena, text);
    case FILTER_REVERSE:
        return codec_reverse(arena, text);
    default: /* `text`, or not one of these */
        return text;
    }
}

static void change(Pass *pass, Str text)
{
    give(pass, changed(pass, text));
}

typedef void TextFilter(Pass *pass, Str text);

static TextFilter *const text_filters[] = {
    [FILTER_HAS] = keep_if,
    [FILTER_LACKS] = keep_if,
    [FILTER_MATCH] = keep_if,
    [FILTER_MISMATCH] = keep_if,
    [FILTER_IN] = keep_if,
    [FILTER_NOT_IN] = keep_if,
    [FILTER_KNOWN] = keep_if,
    [FILTER_UNKNOWN] = keep_if,
    [FILTER_OUTSIDE] = keep_if,
    [FILTER_EXTRACT] = extract_or_remove,
    [FILTER_REMOVE] = extract_or_remove,
    [FILTER_BEFORE] = cut,
    [FILTER_AFTER] = cut,
    [FILTER_AFTER_LAST] = cut,
    [FILTER_SPLIT] = cut,
    [FILTER_LINES] = lines,
    [FILTER_WORDS] = pieces,
    [FILTER_SQL] = pieces,
    [FILTER_LOWER] = change,
    [FILTER_TRIM] = change,
    [FILTER_TEXT] = change,
    [FILTER_BASENAME] = change,
    [FILTER_DIRNAME] = change,
    [FILTER_PATH_HEAD] = change,
    [FILTER_PATH_TAIL] = change,
    [FILTER_PURE_PATH] = change,
    [FILTER_EXTENSION] = change,
    [FILTER_NORMALISE] = change,
    [FILTER_EXPAND_USER] = change,
    [FILTER_EXPAND_VARS] = change,
    [FILTER_GLOB] = change,
    [FILTER_PICKED] = change,
    [FILTER_UNESCAPE] = change,
    [FILTER_QUOTE] = change,
    [FILTER_BASE64_DECODE] = change,
    [FILTER_BASE32_DECODE] = change,
    [FILTER_HEX_DECODE] = change,
    [FILTER_URL_DECODE] = change,
    [FILTER_BASE64_ENCODE] = change,
    [FILTER_ROT13] = change,
    [FILTER_REVERSE] = change,
};

/* A value's results, as one list for each alternative. */
static const Value *filter_value(Pass *pass, const Value *value)
{
    Arena *arena = pass->arena;
    const Value *rows = NULL;
    value = value_as_text(arena, value);
    for (size_t i = 0; i < value->count; i++) {
        const Value *one = value_alt(arena, value, i);
        budget_spend_bytes(pass->frame->analysis->budget, one->alts[0].text.len);
        pass->results = (StrVec){0};
        text_filters[pass->filter](pass, one->alts[0].text);
        one = value_tainted(arena, one, pass->gained);
        Values row = {0};
        for (size_t j = 0; j < pass->results.count; j++)
            PUSH(arena, &row, value_text_like(arena, one, pass->results.items[j]));
        if (row.count)
            rows = value_join(arena, rows,
                              row.count == 1 ? row.items[0]
                                             : value_list(arena, row.items, row.count, NULL));
    }
    return rows;
}

bool text_filter_apply(Frame *frame, Filter filter, Values input, Str argument, Values *output)
{
    if (filter >= COUNT_OF(text_filters) || !text_filters[filter])
        return false;
    Pass pass = {frame, frame->arena, filter, argument};
    Values results = {0};
    input = frame->call ? values_flatten(frame->arena, input) : input;
    for (size_t i = 0; i < input.count; i++) {
        const Value *rows = filter_value(&pass, input.items[i]);
        if (rows)
            PUSH(frame->arena, &results, rows);
    }
    *output = values_flatten(frame->arena, results);
    return true;
}
