/* Pathspecs, as gitglossary(7) defines them, into patterns. */
#include "model/work/git/call.h"

typedef struct {
    Str text;
    bool from_top, excludes, literal, by_name; /* `by_name`: its `*` stops at a slash */
} Pathspec;

static Pathspec parse(Str text)
{
    Pathspec spec = {text};
    if (str_take(&spec.text, STR(":("))) {
        for (Str words = str_cut(&spec.text, ')'); words.len;) {
            Str word = str_cut(&words, ',');
            spec.from_top |= str_is(word, "top");
            spec.excludes |= str_is(word, "exclude");
            spec.literal |= str_is(word, "literal");
            spec.by_name |= str_is(word, "glob");
        }
    } else if (str_take(&spec.text, STR(":"))) {
        Str magic = str_take_any(&spec.text, "/!^");
        spec.from_top = text_has(magic, '/');
        spec.excludes = text_has(magic, '!') || text_has(magic, '^');
        str_take(&spec.text, STR(":"));
    }
    return spec;
}

static Str at_any_depth(Arena *arena, Str folder, Str name)
{
    return path_join(arena, folder, str_format(arena, "%c/%.*s", GLOB_DEEP, STR_ARG(name)));
}

static void add_patterns(const GitCall *call, Pathspec spec, StrVec *patterns)
{
    Arena *arena = call->arena;
    Str text = spec.literal ? spec.text : text_from_pattern(arena, spec.text);
    if (!spec.literal && !spec.by_name && str_at(path_name(spec.text), 0) == '*')
        text = at_any_depth(arena, path_parent(text), path_name(text));
    Str base = call->cwd, workspace = call->analysis->place.workspace;
    if (spec.from_top)
        base = call->known ? call->root : path_within(base, workspace) ? workspace : base;
    PUSH(arena, patterns, path_resolve(arena, base, text));
    /* A name such as `[id].tsx` is first of all itself. */
    if (text_has(spec.text, '[') && !spec.literal)
        PUSH(arena, patterns, path_resolve(arena, base, spec.text));
}

FileScopes git_scopes(const GitCall *call, Values pathspecs)
{
    Arena *arena = call->arena;
    StrVec patterns = {0}, except = {0};
    for (size_t i = 0; i < pathspecs.count; i++) {
        FOR_ALTS (alt, value_as_text(arena, pathspecs.items[i])) {
            Pathspec spec = parse(alt->text);
            if (alt->text.len)
                add_patterns(call, spec, spec.excludes ? &except : &patterns);
        }
    }
    if (!patterns.count && except.count)
        PUSH(arena, &patterns, call->cwd);
    if (!pathspecs.count)
        PUSH(arena, &patterns, call->root);
    for (size_t i = 0; i < call->operation->except.count; i++) {
        FOR_ALTS (alt, value_as_text(arena, call->operation->except.items[i])) {
            Str rule = text_from_pattern(arena, alt->text);
            rule.len -= str_ends(rule, STR("/"));
            bool anchored = text_has(rule, '/');
            str_take(&rule, STR("/"));
            if (rule.len)
                PUSH(arena, &except,
                     anchored ? path_join(arena, call->root, rule)
                              : at_any_depth(arena, call->root, rule));
        }
    }
    FileScopes scopes = {0};
    for (size_t i = 0; i < patterns.count; i++) {
        FileScope scope =
            journal_scope(call->analysis, patterns.items[i], true, call->process->from);
        scope.except = except;
        PUSH(arena, &scopes, scope);
    }
    return scopes;
}
