/* Filters that test, change or split each text on its own. */
#include "model/filters/filters.h"
#include "model/posix_regex.h"
#include "value/codec.h"
#include "value/edit.h"

static bool passes(ModelFrame *frame, Str text, const FilterUse *use)
{
    const Analysis *analysis = frame->analysis;
    if (use->filter == FILTER_HAS)
        return matches_globs(text, use->argument);
    if (use->filter == FILTER_MATCH)
        return regex_find(regex_cached(frame->analysis, use->argument), analysis->budget, text, 0,
                          NULL);
    return policy_list_has(analysis->policy, frame->arena, use->argument, text) ||
           (str_at(text, 0) == '/' && policy_list_has_path(analysis->policy, frame->arena,
                                                           use->argument, text, &analysis->place));
}

/* What a pattern matches, or what lies between its matches. The loader has seen that it compiles.
 */
static StrVec divided(ModelFrame *frame, Str text, Str pattern, bool between)
{
    StrVec pieces = {0};
    RegexScan scan = {regex_cached(frame->analysis, pattern), frame->analysis->budget, text};
    while (regex_next(&scan)) {
        size_t group = 1;
        while (group < REGEX_GROUPS && !scan.match.set[group])
            group++;
        PUSH(frame->arena, &pieces,
             between ? scan.before : regex_group(&scan, group % REGEX_GROUPS));
    }
    if (between)
        PUSH(frame->arena, &pieces, scan.after);
    return pieces;
}

static const Value *decoded(Arena *arena, const Value *one, Decoding decoding)
{
    Str text = alt_of(one).text;
    if (decoding == DECODE_URL || decoding == DECODE_ESCAPES)
        return value_text_like(arena, one,
                               decoding == DECODE_URL ? codec_percent_decode(arena, text)
                                                      : codec_unescape(arena, text, ESCAPES_C));
    Radix radix = decoding == DECODE_BASE64   ? RADIX_64
                  : decoding == DECODE_BASE32 ? RADIX_32
                                              : RADIX_16;
    Str bytes;
    text = codec_decode(arena, radix, text, &bytes) ? text_from_bytes(arena, bytes)
                                                    : text_blurred(text);
    return value_tainted(arena, value_text_like(arena, one, text), (Taint){TAINT_DECODED});
}

static Str encoded(Arena *arena, Str text, TextEncoding encoding)
{
    static Str (*const encoders[])(Arena *, Str) = {
        [ENCODE_BASE64] = codec_base64_encode,
        [ENCODE_SHELL] = codec_shell_quote,
        [ENCODE_LOWER] = str_lower,
        [ENCODE_ROT13] = codec_rot13,
        [ENCODE_REVERSE] = codec_reverse,
    };
    return encoding == ENCODE_BASE64 && !text_is_known(text) ? text_of_mark(HOLE_OUTPUT)
                                                             : encoders[encoding](arena, text);
}

static const Value *with_home(Arena *arena, const Value *path, const Value *home,
                              const void *unused)
{
    (void)unused;
    Str text = path_expand_user(arena, alt_of(home).text, alt_of(path).text);
    return value_tainted(arena, value_text_like(arena, path, text), home->taint);
}

/* `$NAME` and `${NAME}`, and on Windows `%NAME%`. */
static const Value *with_variables(ModelFrame *frame, const Value *one)
{
    Arena *arena = frame->arena;
    Values parts = {0};
    bool is_windows = process_platform(frame->analysis, frame->process) == PLATFORM_WINDOWS;
    for (Str text = alt_of(one).text; text.len || !parts.count;) {
        PUSH(arena, &parts,
             value_text_like(arena, one, str_take_until(&text, is_windows ? "$%" : "$")));
        Str sign = str_slice(text, 0, 1), name = {0};
        text = str_skip(text, 1);
        if (str_is(sign, "$"))
            name = text_has(text, '}') && str_take(&text, STR("{")) ? str_cut(&text, '}')
                                                                    : str_take_word(&text);
        else if (text_has(text, '%'))
            name = str_cut(&text, '%');
        PUSH(arena, &parts,
             name.len ? environment_get(frame->analysis, frame->process, name)
                      : value_text(arena, sign));
    }
    return values_text(arena, parts, STR(""));
}

/* Only a glob that is a whole name stands for every entry. */
static Str picked(Arena *arena, Str text)
{
    if (!text_has(text, GLOB_ANY))
        return text;
    char *copy = arena_copy(arena, text.ptr, text.len);
    for (size_t i = 0; i < text.len; i++) {
        bool whole_name = (i == 0 || copy[i - 1] == '/' || is_space(copy[i - 1])) &&
                          (i + 1 == text.len || copy[i + 1] == '/' || is_space(copy[i + 1]));
        if (copy[i] == GLOB_ANY && whole_name)
            copy[i] = GLOB_PICKED;
    }
    return (Str){copy, text.len};
}

static const Value *as_path(ModelFrame *frame, const Value *one, PathForm form)
{
    static Str (*const forms[])(Arena *, Str) = {[PATH_PURE] = path_pure,
                                                 [PATH_NORMAL] = path_normalise,
                                                 [PATH_GLOB] = text_from_pattern,
                                                 [PATH_PICKED] = picked};
    Arena *arena = frame->arena;
    Str text = alt_of(one).text;
    if (form == PATH_VARIABLES)
        return with_variables(frame, one);
    if (form == PATH_HOME) {
        const Value *home = environment_get(frame->analysis, frame->process, STR("HOME"));
        return value_map_pairs(arena, one, value_as_text(arena, home), with_home, NULL);
    }
    if (process_platform(frame->analysis, frame->process) == PLATFORM_WINDOWS &&
        text_has(text, '\\'))
        text = path_read(arena, PLATFORM_WINDOWS, frame->analysis->place.cwd, text);
    text = form == PATH_NAME   ? path_name(text)
           : form == PATH_HEAD ? path_head(text)
                               : forms[form](arena, text);
    /* The name of something unknown is unknown, but it is only a name. */
    if (form == PATH_NAME && text_is_unknown(text) && !text_has(text, HOLE_LOST))
        text = text_of_mark(GLOB_PICKED);
    return value_text_like(arena, one, text);
}

void filter_text(ModelFrame *frame, const Value *one, const void *context, Values *row)
{
    const FilterUse *use = context;
    Arena *arena = frame->arena;
    Str text = alt_of(one).text;
    StrVec texts = {0};
    switch (use->filter) {
    case FILTER_EXTRACT:
        texts = divided(frame, text, use->argument, false);
        break;
    case FILTER_REMOVE:
        PUSH(arena, &texts, text_join(arena, divided(frame, text, use->argument, true), STR("")));
        break;
    case FILTER_SPLIT:
        texts = text_split(arena, text, use->argument, UNLIMITED, SIDE_LEFT);
        break;
    case FILTER_ENCODE:
        PUSH(arena, &texts, encoded(arena, text, use->mode));
        break;
    case FILTER_DECODE:
        if (use->mode == DECODE_SHELL)
            texts = codec_shell_split(arena, text);
        else
            PUSH(arena, row, decoded(arena, one, use->mode));
        break;
    case FILTER_PATH:
        PUSH(arena, row, as_path(frame, one, use->mode));
        break;
    default:
        if (passes(frame, text, use) != use->negated)
            PUSH(arena, row, one);
    }
    for (size_t i = 0; i < texts.count; i++)
        PUSH(arena, row, value_text_like(arena, one, texts.items[i]));
}
