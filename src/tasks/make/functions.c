/* make's functions. */
#include "tasks/make/make.h"
#include "value/edit.h"

enum { MOST_PARAMETERS = 9 };

bool make_match(Str pattern, Str word, Str *stem)
{
    *stem = word;
    if (!text_has(pattern, '%'))
        return str_equal(pattern, word);
    Str start = str_cut(&pattern, '%');
    if (!str_take(stem, start) || !str_ends(*stem, pattern))
        return false;
    stem->len -= pattern.len;
    return true;
}

Str make_fill(Arena *arena, Str pattern, Str stem)
{
    return text_replace(arena, pattern, STR("%"), stem, 1);
}

Str make_substitute(Arena *arena, Str pattern, Str replacement, Str text)
{
    StrVec words = text_words(arena, text, UNLIMITED);
    for (size_t i = 0; i < words.count; i++) {
        Str stem;
        if (make_match(pattern, words.items[i], &stem))
            words.items[i] = make_fill(arena, replacement, stem);
    }
    return text_join(arena, words, STR(" "));
}

/* The last takes any commas that are left. */
static StrVec split_arguments(Arena *arena, Str text, size_t count)
{
    StrVec arguments = {0};
    while (arguments.count < count) {
        size_t comma = arguments.count + 1 < count ? make_find(text, ",") : NOT_FOUND;
        PUSH(arena, &arguments, str_slice(text, 0, comma));
        text = comma == NOT_FOUND ? (Str){0} : str_skip(text, comma + 1);
    }
    return arguments;
}

static bool is_among_patterns(Make *make, Str word, StrVec patterns)
{
    Str stem;
    budget_spend(make->host->budget, patterns.count);
    for (size_t i = 0; i < patterns.count; i++)
        if (make_match(patterns.items[i], word, &stem))
            return true;
    return false;
}

/* What a function makes of one word of its last argument. */
static Str map_word(Make *make, Str name, Str word, Str first, StrVec patterns)
{
    Arena *arena = make->arena;
    size_t folder = str_find_last_byte(word, '/') + 1, dot = str_find_last_byte(word, '.');
    dot = dot != NOT_FOUND && dot >= folder ? dot : word.len;
    if (str_is(name, "addprefix"))
        return str_concat(arena, first, word);
    if (str_is(name, "addsuffix"))
        return str_concat(arena, word, first);
    if (str_starts(name, STR("filter")))
        return !text_is_known(word) ||
                       is_among_patterns(make, word, patterns) == str_is(name, "filter")
                   ? word
                   : (Str){0};
    if (str_is(name, "dir"))
        return folder ? str_slice(word, 0, folder) : text_is_known(word) ? STR("./") : TASK_UNKNOWN;
    if (str_is(name, "notdir"))
        return str_skip(word, folder);
    if (str_is(name, "basename"))
        return str_slice(word, 0, dot);
    if (str_is(name, "suffix"))
        return str_skip(word, dot);
    if (str_among(name, "strip sort"))
        return word;
    Str path =
        path_resolve(arena, make->host->cwd, path_expand_user(arena, make->host->home, word));
    if (!str_is(name, "wildcard"))
        return path;
    /* A pattern is left for the shell, which then knows that it stands for many files. */
    bool is_pattern = !text_is_known(text_from_pattern(arena, word));
    return is_pattern || make->host->exists(make->host, path) ? word : (Str){0};
}

static Str map_words(Make *make, Str name, Str first, Str text)
{
    StrVec words = text_words(make->arena, text, UNLIMITED), mapped = {0};
    StrVec patterns = text_words(make->arena, first, UNLIMITED);
    for (size_t i = 0; i < words.count; i++) {
        Str word = map_word(make, name, words.items[i], first, patterns);
        if (word.len)
            PUSH(make->arena, &mapped, word);
    }
    return text_join(make->arena, mapped, STR(" "));
}

static Str word_at(Make *make, Str text, int64_t position)
{
    StrVec words = text_words(make->arena, text, UNLIMITED);
    position = position < 0 ? (int64_t)words.count : position;
    if (position >= 1 && position <= (int64_t)words.count)
        return words.items[position - 1];
    return text_is_known(text) ? (Str){0} : TASK_UNKNOWN;
}

/* Those whose arguments are all expanded first. */
static Str apply(Make *make, Str name, const Str *args, size_t count)
{
    Arena *arena = make->arena;
    int64_t position;
    if (str_is(name, "subst"))
        return args[0].len ? text_replace(arena, args[2], args[0], args[1], UNLIMITED) : args[2];
    if (str_is(name, "patsubst"))
        return make_substitute(arena, str_trim(args[0]), str_trim(args[1]), args[2]);
    if (str_is(name, "findstring"))
        return str_contains(args[1], args[0]) ? args[0]
               : text_is_known(args[1])       ? (Str){0}
                                              : TASK_UNKNOWN;
    if (str_is(name, "word"))
        return str_to_int(str_trim(args[0]), &position) ? word_at(make, args[1], position)
                                                        : TASK_UNKNOWN;
    if (str_among(name, "firstword lastword"))
        return word_at(make, args[0], str_is(name, "firstword") ? 1 : -1);
    if (str_is(name, "shell"))
        return str_replace_byte(
            arena, task_capture(make->host, make->place, make->host->cwd, args[0]), '\n', ' ');
    if (str_is(name, "eval"))
        make_read_text(make, args[0]);
    if (str_among(name, "eval info warning error"))
        return (Str){0};
    return map_words(make, name, count > 1 ? args[0] : (Str){0}, args[count - 1]);
}

static bool is_empty(Make *make, Str text)
{
    return make_equal(make, str_trim(text), (Str){0});
}

/* Expands the body with these variables for its own. What it defines by `$(eval)` stays. */
static Str expand_with(Make *make, Str body, const Str *names, const Str *texts, size_t count)
{
    const Table *outer = make->variables;
    for (size_t i = 0; i < count; i++)
        make_set(make, names[i], texts[i]);
    Str result = make_expand(make, body);
    for (size_t i = 0; i < count; i++)
        make->variables =
            table_set(make->arena, make->variables, names[i], table_get(outer, names[i]));
    return result;
}

static Str for_each(Make *make, Str arguments)
{
    StrVec parts = split_arguments(make->arena, arguments, 3);
    Str name = str_trim(make_expand(make, parts.items[0]));
    StrVec words = text_words(make->arena, make_expand(make, parts.items[1]), UNLIMITED);
    for (size_t i = 0; i < words.count; i++)
        words.items[i] = expand_with(make, parts.items[2], &name, &words.items[i], 1);
    return text_join(make->arena, words, STR(" "));
}

static Str call_variable(Make *make, Str arguments)
{
    StrVec parts = split_arguments(make->arena, arguments, 1 + MOST_PARAMETERS);
    Str names[1 + MOST_PARAMETERS];
    for (size_t i = 0; i < parts.count; i++) {
        names[i] = str_slice(STR("0123456789"), i, i + 1);
        parts.items[i] = make_expand(make, parts.items[i]);
    }
    const MakeVariable *called = task_get(make->variables, str_trim(parts.items[0]));
    return called ? expand_with(make, called->text, names, parts.items, parts.count) : (Str){0};
}

/* `or` gives the first argument that is not empty; `and` the last, if none is. */
static Str first_decisive(Make *make, Str arguments, bool stops_when_empty)
{
    for (;;) {
        size_t comma = make_find(arguments, ",");
        Str text = make_expand(make, str_trim(str_slice(arguments, 0, comma)));
        if (comma == NOT_FOUND || is_empty(make, text) == stops_when_empty)
            return text;
        arguments = str_skip(arguments, comma + 1);
    }
}

bool make_call(Make *make, Str name, Str arguments, Str *result)
{
    static const char *const by_count[] = {
        ("strip sort dir notdir basename suffix wildcard abspath realpath firstword lastword shell "
         "eval info warning error"),
        "addprefix addsuffix filter filter-out findstring word",
        "subst patsubst",
    };
    arguments = text_strip(arguments, WHITE_SPACE, SIDE_LEFT);
    for (size_t count = 1; count <= COUNT_OF(by_count); count++) {
        if (!str_among(name, by_count[count - 1]))
            continue;
        StrVec args = split_arguments(make->arena, arguments, count);
        for (size_t i = 0; i < count; i++)
            args.items[i] = make_expand(make, args.items[i]);
        *result = apply(make, name, args.items, count);
        return true;
    }
    if (str_is(name, "if")) {
        StrVec parts = split_arguments(make->arena, arguments, 3);
        *result = make_expand(
            make, parts.items[is_empty(make, make_expand(make, parts.items[0])) ? 2 : 1]);
    } else if (str_among(name, "or and")) {
        *result = first_decisive(make, arguments, str_is(name, "and"));
    } else if (str_is(name, "foreach")) {
        *result = for_each(make, arguments);
    } else if (str_is(name, "call")) {
        *result = call_variable(make, arguments);
    } else {
        *result = TASK_UNKNOWN;
        return str_among(name, "words wordlist join origin flavor value file let intcmp guile");
    }
    return true;
}
