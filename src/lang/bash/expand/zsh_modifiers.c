/* zsh's modifiers, which edit a path: `${file:h}`, `*.c(:r)`. */
#include "lang/bash/expand/expand.h"
#include "model/files.h"
#include "value/codec.h"

typedef struct {
    char letter;
    bool global;
    Str old, replacement; /* for `s` */
} ZshModifier;

/* What follows the last open hole, which may hold any slash or dot; NOT_FOUND if there is none. */
static size_t after_last_hole(Str text)
{
    for (size_t end = text.len; end > 0; end--)
        if (is_open_hole(text.ptr[end - 1]))
            return end;
    return NOT_FOUND;
}

static Str edit_name(Str path, char letter)
{
    Str name = letter == 'h' || letter == 't' ? path_name(path)
                                              : str_skip(path, str_find_last_byte(path, '/') + 1);
    size_t start = name.len ? (size_t)(name.ptr - path.ptr) : path.len,
           hole = after_last_hole(name);
    size_t dot = str_find_last_byte(name, '.');
    bool dot_is_last = dot != NOT_FOUND && (hole == NOT_FOUND || dot >= hole);
    if (letter == 't')
        return hole == NOT_FOUND ? name : str_skip(name, hole - 1);
    if (letter == 'e')
        return dot_is_last         ? str_skip(name, dot + 1)
               : hole == NOT_FOUND ? STR("")
                                   : text_blurred(name);
    if (letter == 'r')
        return dot_is_last ? str_slice(path, 0, start + dot) : path;
    if (hole != NOT_FOUND)
        return str_slice(path, 0, start + hole);
    return path_parent(path).len ? path_parent(path) : STR(".");
}

static const Value *modify_text(Shell *shell, const Value *one, Str text, const void *context)
{
    const ZshModifier *modifier = context;
    Arena *arena = shell->arena;
    Str changed;
    if (text_is_mark(text, HOLE_VACANT))
        return one;
    switch (modifier->letter) {
    case 'a':
    case 'A':
    case 'P':
        return text.len ? shell_assumed(shell, files_resolve(shell->analysis, shell_process(shell),
                                                             shell_export(shell, one)))
                        : one;
    case 'l':
    case 'u':
        return edit_case(shell, one, modifier->letter == 'l' ? STR(",,") : STR("^^"));
    case 'q': /* zsh quotes in its own way, and only where it must */
        changed = text;
        for (size_t i = 0; i < text.len && changed.ptr == text.ptr; i++)
            if (!is_word(text.ptr[i]) && !text_has(STR("./-,:%@+"), text.ptr[i]))
                changed = codec_shell_quote(arena, text);
        return shell_assumed(shell, value_text_like(arena, one, text.len ? changed : STR("''")));
    case 'c':
        return shell_assumed(shell, value_text_like(arena, one, program_path(arena, text)));
    case 's':
        changed = text_replace(arena, text, modifier->old, modifier->replacement,
                               modifier->global ? UNLIMITED : 1);
        break;
    default:
        changed = edit_name(text, modifier->letter);
    }
    return value_text_like(arena, one,
                           modifier->letter == 't' ? changed : text_picked(arena, changed));
}

static bool take_modifier(Str *rest, ZshModifier *modifier)
{
    if (!str_take(rest, STR(":")))
        return false;
    *modifier = (ZshModifier){.global = str_take(rest, STR("g"))};
    modifier->letter = str_at(*rest, 0);
    *rest = str_skip(*rest, 1);
    if (modifier->letter != 's')
        return text_has(STR("aAPluqchtre"), modifier->letter);
    char separator = str_at(*rest, 0);
    *rest = str_skip(*rest, 1);
    modifier->old = str_cut(rest, separator);
    modifier->replacement = str_cut(rest, separator);
    const char *signs = "\\&'\"";
    return modifier->old.len && !text_has_any(modifier->old, signs) &&
           !text_has_any(modifier->replacement, signs);
}

const Value *zsh_modified(Shell *shell, Site site, const Value *value, Str modifiers)
{
    while (modifiers.len) {
        ZshModifier modifier;
        if (!take_modifier(&modifiers, &modifier)) {
            shell_unfollowed(shell, site, "rarer modifiers");
            return value_hole(shell->arena, HOLE_LOST, value->taint);
        }
        value = shell_map(shell, value, modify_text, &modifier);
    }
    return value;
}
