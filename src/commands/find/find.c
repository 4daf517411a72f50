/* find's expression grammar: which paths it selects, as globs, and what it does to them. */
#include "commands/find/find.h"

#include "value/codec.h"

/* What stands between two `-o`. */
typedef struct {
    const Value *name; /* from -name, or NULL */
    bool pruned;
} Clause;

static bool may_be_syntax(Alt word, const void *unused)
{
    (void)unused;
    return word.text.len == 0 || word.text.ptr[0] == '-' || str_among(word.text, "( ) ! , ; +");
}

/* The next word, where it decides how the rest is read. If its alternatives differ in that, each is
 * tried alone. */
static Str upcoming(ModelFrame *frame, Values words)
{
    if (words.count && words.items[0]->count > 1 && !frame->fork &&
        value_any(words.items[0], may_be_syntax, NULL))
        frame->fork = words.items;
    return words.count ? alt_of(words.items[0]).text : (Str){0};
}

static Values take(Values *words, size_t count)
{
    Values taken = values_slice(*words, 0, count);
    *words = values_slice(*words, count, words->count);
    return taken;
}

/* BSD's find has more of them, and lets them cluster. Its -f comes before a root. */
static bool is_leading_option(Str word)
{
    return str_among(word, "-O1 -O2 -O3 --") ||
           (str_take(&word, STR("-")) && str_take_any(&word, "EHLPXdsxf").len && !word.len);
}

static Values take_roots(ModelFrame *frame, Values *words)
{
    while (is_leading_option(upcoming(frame, *words)))
        take(words, 1);
    Values roots = {0};
    for (Str word; word = upcoming(frame, *words),
                   words->count && str_at(word, 0) != '-' && !str_among(word, "( !");
         take(words, 1))
        if (word.len) /* else an unquoted variable that vanishes */
            PUSH(frame->arena, &roots, words->items[0]);
    return roots.count ? roots : values_one(frame->arena, value_text(frame->arena, STR(".")));
}

static size_t count_arguments(ModelFrame *frame, FindPrimary primary, Values rest)
{
    size_t count = 0;
    while (primary.role == FIND_RUN && count < rest.count &&
           !str_among(alt_of(rest.items[count]).text, "; +"))
        count++;
    if (primary.role != FIND_TEST)
        return count + (primary.role == FIND_SAVE || primary.role == FIND_NAME) +
               str_among(primary.word, "-printf -fprintf -maxdepth -mindepth -regextype");
    /* A test may take none, and must not then hide the action that follows it. */
    Str next = upcoming(frame, rest);
    return primary.word.ptr[0] == '-' && !str_among(next, "( ) ! ,") &&
           !(str_at(next, 0) == '-' && is_alpha(str_at(next, 1)));
}

static FindExpression read_expression(ModelFrame *frame, Values words)
{
    static const char *const spellings[FIND_TEST] = {
        "-o -or ,",
        ")",
        "(",
        "! -not",
        "-exec -execdir -ok -okdir",
        "-delete",
        "-fprint -fprint0 -fls -fprintf",
        "-printf -ls",
        "-print -print0",
        ("-a -and -true -depth -d -xdev -mount -follow -noleaf -daystart -ignore_readdir_race "
         "-maxdepth -mindepth -regextype"),
        "-prune",
        "-name -iname"};
    FindExpression expression = {.most_depth = INT64_MAX};
    while (words.count) {
        FindPrimary primary = {.word = upcoming(frame, words)};
        take(&words, 1);
        if (!primary.word.len)
            continue;
        while (primary.role < FIND_TEST && !str_among(primary.word, spellings[primary.role]))
            primary.role++;
        primary.arguments = take(&words, count_arguments(frame, primary, words));
        take(&words, primary.role == FIND_RUN);
        if (primary.arguments.count && str_among(primary.word, "-mindepth -maxdepth"))
            value_known_number(primary.arguments.items[0], primary.word.ptr[2] == 'i'
                                                               ? &expression.least_depth
                                                               : &expression.most_depth);
        expression.roles |= 1U << primary.role;
        PUSH(frame->arena, &expression.primaries, primary);
    }
    return expression;
}

static Str name_as_glob(Arena *arena, Str pattern, const void *is_filtered)
{
    Str name = text_from_pattern(arena, pattern);
    bool is_picked = *(const bool *)is_filtered && str_equal(name, text_of_mark(GLOB_ANY));
    return is_picked || text_has_open_hole(pattern) ? text_of_mark(GLOB_PICKED) : name;
}

static Values selected(ModelFrame *frame, FindExpression expression, Values roots)
{
    Arena *arena = frame->arena;
    VEC(Clause) clauses = {0};
    PUSH(arena, &clauses, (Clause){0});
    bool negated = false,
         is_filtered = expression.roles & (1U << FIND_NOT | 1U << FIND_PRUNE | 1U << FIND_TEST);
    for (size_t i = 0; i < expression.primaries.count; i++) {
        FindPrimary primary = expression.primaries.items[i];
        Clause *clause = &clauses.items[clauses.count - 1];
        if (primary.role == FIND_NAME && !negated && !clause->name)
            clause->name = values_any(arena, primary.arguments);
        clause->pruned |= primary.role == FIND_PRUNE;
        /* Names within a negated group select nothing in particular. */
        negated = primary.role == FIND_NOT || (negated && primary.role == FIND_OPEN);
        if (primary.role == FIND_OR)
            PUSH(arena, &clauses, (Clause){0});
    }
    Str deep = {(const char[]){'/', GLOB_DEEP, '/'}, expression.most_depth == 1 ? 1 : 3};
    const Value *between = value_text(arena, str_copy(arena, deep));
    Values found = {0};
    for (size_t i = 0; i < clauses.count; i++) {
        /* `-name x -prune -o …` skips x, but `-name x -prune -exec …` acts on it. */
        if (clauses.items[i].pruned && i + 1 < clauses.count)
            continue;
        const Value *name = clauses.items[i].name;
        name =
            name ? value_with_taint(arena, value_map_text(arena, name, name_as_glob, &is_filtered),
                                    (Taint){0})
                 : value_hole(arena, is_filtered || clauses.count > 1 ? GLOB_PICKED : GLOB_ANY,
                              (Taint){0});
        budget_spend(frame->analysis->budget, roots.count);
        for (size_t j = 0; j < roots.count; j++)
            PUSH(arena, &found,
                 value_concat(arena, value_concat(arena, roots.items[j], between), name));
    }
    return found;
}

/* What -printf prints for one path. */
static const Value *formatted(Arena *arena, const Value *format, const Value *path,
                              const void *unused)
{
    (void)unused;
    Values parts = {0};
    for (Str rest = codec_unescape(arena, alt_of(format).text, ESCAPES_C); rest.len;) {
        bool converts = text_has(rest, '%');
        PUSH(arena, &parts, value_text(arena, str_cut(&rest, '%')));
        char letter = str_at(rest, 0);
        Str text = alt_of(path).text;
        if (converts)
            PUSH(arena, &parts,
                 letter == 'p'   ? path
                 : letter == 'h' ? value_text_like(arena, path, path_parent(text))
                 : letter == 'f' || letter == 'P'
                     ? value_text_like(arena, path, path_name(text))
                     : value_hole(arena, letter == 'l' ? HOLE_OUTPUT : HOLE_TEMP, (Taint){0}));
        rest = str_skip(rest, text_has(STR("ABCT"), letter) ? 2 : 1);
    }
    return values_text(arena, parts, STR(""));
}

static void bind_action(ModelFrame *frame, FindPrimary action, Values found)
{
    Arena *arena = frame->arena;
    const Value *first = action.arguments.count ? action.arguments.items[0] : NULL;
    if (action.role == FIND_DELETE)
        frame_bind(frame, STR("delete"), value_text(arena, action.word));
    if (action.role == FIND_SAVE && first)
        frame_bind(frame, STR("outputs"), first);
    for (size_t i = 0; action.role == FIND_SHOW && first && i < found.count; i++)
        frame_bind(frame, STR("formatted"),
                   value_map_pairs(arena, first, found.items[i], formatted, NULL));
    if (action.role != FIND_RUN)
        return;
    Values command = {0};
    for (size_t i = 0; i < action.arguments.count; i++) {
        const Value *word = action.arguments.items[i];
        const Value *filled = placeholder_fill(arena, word, STR("{}"), values_any(arena, found));
        PUSH(arena, &command, filled ? filled : word);
    }
    frame_bind(frame, STR("commands"), value_list(arena, command.items, command.count, NULL));
}

void find_bind(ModelFrame *frame)
{
    Values words = frame->args, roots = take_roots(frame, &words);
    FindExpression expression = read_expression(frame, words);
    if (frame->fork)
        return;
    Values found = expression.most_depth == 0 ? roots : selected(frame, expression, roots);
    for (size_t i = 0; i < found.count; i++)
        find_narrow(frame, roots.items[i % roots.count], found.items[i], expression);
    PUSH(frame->arena, &frame->bindings, (ModelBinding){STR("roots"), roots});
    PUSH(frame->arena, &frame->bindings, (ModelBinding){STR("found"), found});
    if (expression.roles & 1U << FIND_PRINT || !(expression.roles & FIND_ACTIONS))
        frame_bind(frame, STR("prints"), value_text(frame->arena, STR("true")));
    for (size_t i = 0; i < expression.primaries.count; i++)
        bind_action(frame, expression.primaries.items[i], found);
}
