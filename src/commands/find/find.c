/* find's expression grammar: which paths it selects, as globs, and what it does to them. */
#include "commands/commands.h"
#include "commands/find/picks.h"
#include "value/codec.h"

/* What stands between two `-o`. */
typedef struct {
    const Value *name; /* from -name, or NULL */
    bool pruned;
} Clause;

typedef struct {
    ModelFrame *frame;
    size_t next;
    VEC(Clause) clauses;
    VEC(Values) commands;
    bool filtered, negated, acts, prints;
    int64_t max_depth;
    const Value *format; /* of -printf, or NULL */
} Find;

static bool may_be_syntax(Alt word, const void *unused)
{
    (void)unused;
    return word.text.len == 0 || word.text.ptr[0] == '-' || str_among(word.text, "( ) ! , ; +");
}

/* The next word, where it decides how the rest is read. If its alternatives differ in that, each is
 * tried alone. */
static Str upcoming(Find *find)
{
    ModelFrame *frame = find->frame;
    if (find->next >= frame->args.count)
        return (Str){0};
    const Value *const *word = &frame->args.items[find->next];
    if ((*word)->count > 1 && !frame->fork && value_any(*word, may_be_syntax, NULL))
        frame->fork = word;
    return alt_of(*word).text;
}

static const Value *take(Find *find)
{
    Values args = find->frame->args;
    return find->next < args.count ? args.items[find->next++]
                                   : value_text(find->frame->arena, STR(""));
}

/* BSD's find has more of them, and lets them cluster. Its -f comes before a root. */
static bool is_leading_option(Str word)
{
    size_t end = 1;
    while (end < word.len && text_has(STR("EHLPXdsxf"), word.ptr[end]))
        end++;
    return (str_at(word, 0) == '-' && end > 1 && end == word.len) ||
           str_among(word, "-O1 -O2 -O3 --");
}

static Values take_roots(Find *find)
{
    Arena *arena = find->frame->arena;
    while (is_leading_option(upcoming(find)))
        find->next++;
    Values roots = {0};
    while (find->next < find->frame->args.count && str_at(upcoming(find), 0) != '-' &&
           !str_among(upcoming(find), "( !"))
        if (upcoming(find).len)
            PUSH(arena, &roots, take(find));
        else
            find->next++; /* an unquoted variable that vanishes */
    return roots.count ? roots : values_one(arena, value_text(arena, STR(".")));
}

static void take_command(Find *find)
{
    Values command = {0};
    while (find->next < find->frame->args.count &&
           !str_among(alt_of(find->frame->args.items[find->next]).text, "; +"))
        PUSH(find->frame->arena, &command, take(find));
    find->next++;
    PUSH(find->frame->arena, &find->commands, command);
}

static void take_primary(Find *find)
{
    ModelFrame *frame = find->frame;
    Str word = upcoming(find);
    find->next++;
    if (word.len == 0)
        return;
    Clause *clause = &find->clauses.items[find->clauses.count - 1];
    if (str_among(word, "-o -or ,")) {
        PUSH(frame->arena, &find->clauses, (Clause){0});
    } else if (str_among(word, "! -not")) {
        find->negated = find->filtered = true;
        return;
    } else if (str_among(word, "-name -iname")) {
        const Value *name = take(find);
        clause->name = find->negated || clause->name ? clause->name : name;
    } else if (str_among(word, "-exec -execdir -ok -okdir")) {
        take_command(find);
        find->acts = true;
    } else if (str_is(word, "-delete")) {
        frame_bind(frame, STR("delete"), value_text(frame->arena, word));
        find->acts = true;
    } else if (str_among(word, "-fprint -fprint0 -fls -fprintf")) {
        frame_bind(frame, STR("outputs"), take(find));
        find->next += str_is(word, "-fprintf");
        find->acts = true;
    } else if (str_among(word, "-printf -ls")) {
        find->format = str_is(word, "-printf") ? take(find) : find->format;
        find->acts = true;
    } else if (str_is(word, "-maxdepth")) {
        value_known_number(take(find), &find->max_depth);
    } else if (str_among(word, "-mindepth -regextype")) {
        find->next++;
    } else if (str_is(word, "(") && find->negated) {
        return; /* names within a negated group select nothing in particular */
    } else if (!str_among(word, "( ) -a -and -depth -d -xdev -mount -follow -noleaf -daystart "
                                "-true -print -print0 -ignore_readdir_race")) {
        clause->pruned |= str_is(word, "-prune");
        find->filtered = true;
    }
    find->prints |= str_among(word, "-print -print0");
    find->negated = false;
}

static Str name_as_glob(Arena *arena, Str pattern, const void *context)
{
    const Find *find = context;
    Str name = text_from_pattern(arena, pattern);
    bool all = str_equal(name, text_of_mark(GLOB_ANY));
    return text_has_open_hole(pattern) || (all && find->filtered) ? text_of_mark(GLOB_PICKED)
                                                                  : name;
}

static const Value *entry_name(const Find *find, const Clause *clause)
{
    Arena *arena = find->frame->arena;
    if (clause->name)
        return value_with_taint(arena, value_map_text(arena, clause->name, name_as_glob, find),
                                (Taint){0});
    bool all = !find->filtered && find->clauses.count == 1;
    return value_hole(arena, all ? GLOB_ANY : GLOB_PICKED, (Taint){0});
}

static Values selected(const Find *find, Values roots)
{
    Arena *arena = find->frame->arena;
    if (find->max_depth == 0)
        return roots;
    Str deep = {(const char[]){'/', GLOB_DEEP, '/'}, find->max_depth == 1 ? 1 : 3};
    const Value *between = value_text(arena, str_copy(arena, deep));
    Values found = {0};
    for (size_t i = 0; i < find->clauses.count; i++) {
        const Clause *clause = &find->clauses.items[i];
        /* `-name x -prune -o …` skips x, but `-name x -prune -exec …` acts on it. */
        if (clause->pruned && i + 1 < find->clauses.count)
            continue;
        budget_spend(find->frame->analysis->budget, roots.count);
        for (size_t j = 0; j < roots.count; j++)
            PUSH(arena, &found,
                 value_concat(arena, value_concat(arena, roots.items[j], between),
                              entry_name(find, clause)));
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
    return value_join_texts(arena, parts.items, parts.count, STR(""));
}

Values find_read(ModelFrame *frame, Grammar grammar, Values input, Values arguments)
{
    (void)grammar, (void)input, (void)arguments;
    Arena *arena = frame->arena;
    Find find = {frame, .max_depth = -1};
    Values roots = take_roots(&find);
    Values expression = {frame->args.items + find.next, frame->args.count - find.next};
    PUSH(arena, &find.clauses, (Clause){0});
    while (find.next < frame->args.count)
        take_primary(&find);
    if (frame->fork)
        return (Values){0};

    Values found = selected(&find, roots);
    for (size_t i = 0; i < found.count; i++)
        find_narrow(frame, roots.items[i % roots.count], found.items[i], expression);
    PUSH(arena, &frame->bindings, (ModelBinding){STR("roots"), roots});
    PUSH(arena, &frame->bindings, (ModelBinding){STR("found"), found});
    for (size_t i = 0; find.format && i < found.count; i++)
        frame_bind(frame, STR("formatted"),
                   value_map_pairs(arena, find.format, found.items[i], formatted, NULL));
    if (find.prints || !find.acts)
        frame_bind(frame, STR("prints"), value_text(arena, STR("true")));
    for (size_t i = 0; i < find.commands.count; i++) {
        Values command = find.commands.items[i];
        for (size_t j = 0; j < command.count; j++) {
            const Value *filled =
                placeholder_fill(arena, command.items[j], STR("{}"), values_any(arena, found));
            command.items[j] = filled ? filled : command.items[j];
        }
        frame_bind(frame, STR("commands"), value_list(arena, command.items, command.count, NULL));
    }
    return found;
}
