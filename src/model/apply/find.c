/* find's expression grammar: which paths it selects, as globs, and what it does to them. */
#include "model/apply/frame.h"
#include "value/codec.h"

/* What stands between two `-o`. */
typedef struct {
    const Value *name; /* from -name, or NULL */
    bool pruned;
} Clause;

typedef struct {
    Frame *frame;
    size_t next;
    VEC(Clause) clauses;
    VEC(Values) commands;
    bool filtered, negated, acts, prints;
    int64_t max_depth;
    const Value *format; /* of -printf, or NULL */
} Find;

const Value *placeholder_fill(Arena *arena, const Value *word, Str placeholder, const Value *value)
{
    const Value *result = NULL;
    bool found = false;
    word = value_as_text(arena, word);
    for (size_t i = 0; i < word->count && placeholder.len; i++) {
        Values parts = {0};
        Str rest = word->alts[i].text;
        for (size_t at; (at = str_find(rest, placeholder)) != NOT_FOUND; found = true) {
            PUSH(arena, &parts, value_text_like(arena, word, str_slice(rest, 0, at)));
            PUSH(arena, &parts, value);
            rest = str_skip(rest, at + placeholder.len);
        }
        PUSH(arena, &parts, value_text_like(arena, word, rest));
        result =
            value_join(arena, result, value_join_texts(arena, parts.items, parts.count, STR("")));
    }
    return found ? result : NULL;
}

static Str peek(const Find *find)
{
    Values args = find->frame->args;
    return find->next < args.count ? args.items[find->next]->alts[0].text : (Str){0};
}

static const Value *take(Find *find)
{
    Values args = find->frame->args;
    return find->next < args.count ? args.items[find->next++]
                                   : value_text(find->frame->arena, STR(""));
}

static Values take_roots(Find *find)
{
    Arena *arena = find->frame->arena;
    while (str_among(peek(find), "-H -L -P -E -x -O1 -O2 -O3 --"))
        find->next++;
    Values roots = {0};
    while (find->next < find->frame->args.count && str_at(peek(find), 0) != '-' &&
           !str_among(peek(find), "( !"))
        PUSH(arena, &roots, take(find));
    return roots.count ? roots : values_one(arena, value_text(arena, STR(".")));
}

static void take_command(Find *find)
{
    Values command = {0};
    while (find->next < find->frame->args.count && !str_among(peek(find), "; +"))
        PUSH(find->frame->arena, &command, take(find));
    find->next++;
    PUSH(find->frame->arena, &find->commands, command);
}

static void take_primary(Find *find)
{
    Frame *frame = find->frame;
    Str word = take(find)->alts[0].text;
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

static const Value *entry_name(const Find *find, const Clause *clause)
{
    Arena *arena = find->frame->arena;
    if (!clause->name || clause->name->count > 1 ||
        text_has_open_hole(clause->name->alts[0].text)) {
        bool all = !clause->name && !find->filtered && find->clauses.count == 1;
        return value_hole(arena, all ? GLOB_ANY : GLOB_PICKED, (Taint){0});
    }
    Str name = text_from_pattern(arena, clause->name->alts[0].text);
    bool all = name.len == 1 && name.ptr[0] == GLOB_ANY;
    return all && find->filtered ? value_hole(arena, GLOB_PICKED, (Taint){0})
                                 : value_text(arena, name);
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
static const Value *formatted(Arena *arena, Str format, const Value *path)
{
    Values parts = {0};
    for (Str rest = codec_unescape(arena, format, false); rest.len;) {
        bool converts = text_has(rest, '%');
        PUSH(arena, &parts, value_text(arena, str_cut(&rest, '%')));
        char letter = str_at(rest, 0);
        Str text = path->alts[0].text;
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

void find_bind(Frame *frame)
{
    Arena *arena = frame->arena;
    Find find = {frame, .max_depth = -1};
    Values roots = take_roots(&find);
    PUSH(arena, &find.clauses, (Clause){0});
    while (find.next < frame->args.count)
        take_primary(&find);

    Values found = selected(&find, roots);
    PUSH(arena, &frame->bindings, (Binding){STR("roots"), roots});
    PUSH(arena, &frame->bindings, (Binding){STR("found"), found});
    for (size_t i = 0; find.format && i < found.count; i++)
        frame_bind(frame, STR("formatted"),
                   formatted(arena, find.format->alts[0].text, found.items[i]));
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
}
