/* The shell's view of values: texts that may be vacant or empty, patterns, and edits. */
#pragma once

#include "lang/bash/shell.h"
#include "value/items.h"

static inline const Value *shell_text(const Shell *shell, Str text)
{
    return value_text(shell->arena, text);
}

static inline const Value *shell_hole(const Shell *shell, char mark)
{
    return value_hole(shell->arena, mark, (Taint){0});
}

static inline const Value *shell_join(const Shell *shell, const Value *a, const Value *b)
{
    return value_join(shell->arena, a, b);
}

static inline const Value *shell_list(const Shell *shell, Values items, const Value *rest)
{
    return value_list(shell->arena, items.items, items.count, rest);
}

static inline const Value *shell_line(const Shell *shell, const Value *text)
{
    return value_concat(shell->arena, text, shell_text(shell, STR("\n")));
}

static inline bool text_is_mark(Str text, char mark)
{
    return text.len == 1 && text.ptr[0] == mark;
}

static inline bool alt_is_mark(const Alt *alt, char mark)
{
    return alt && alt->kind == ALT_TEXT && text_is_mark(alt->text, mark);
}

static inline bool alt_is_array(const Alt *alt)
{
    return alt->kind == ALT_LIST || alt->kind == ALT_DICT;
}

static inline bool may_be_array(const Value *value)
{
    return value_may_be(value, ALT_LIST) || value_may_be(value, ALT_DICT);
}

/* The text of a value with one alternative. Several are a `lost` hole, which decides nothing. */
static inline Str word_text(const Value *one)
{
    Alt alt = alt_of(one);
    return alt.kind == ALT_TEXT ? alt.text : STR("");
}

/* scalars.c */

const Value *shell_integer(Shell *shell, int64_t number);
const Value *shell_pointer(Shell *shell, void *pointer);
/* A table key that stands for the pointer. */
Str pointer_key(Shell *shell, const void *pointer);
/* Adds the bits of `kinds` that are in TAINT_UNSURE. */
const Value *shell_unsure(Shell *shell, const Value *value, unsigned kinds);
/* Adds TAINT_ASSUMED to whatever is still sure, an array's items too. */
const Value *shell_assumed(Shell *shell, const Value *value);
/* A value as the world outside the shell sees it: text, without the shell's own marks. */
const Value *shell_export(Shell *shell, const Value *value);
/* The same for an argument, where a hole is no longer known to be filled. */
const Value *word_exported(Shell *shell, const Value *word);
/* Applies `map` to each text of a value, inside arrays too. */
typedef const Value *ShellMap(Shell *shell, const Value *one, Str text, const void *context);
const Value *shell_map(Shell *shell, const Value *value, ShellMap *map, const void *context);
/* With one summary for its texts, if it has more than `most` alternatives. It may be NULL. */
const Value *shell_narrowed(Shell *shell, const Value *value, size_t most);
/* The same, as far as the script is followed coarsely. */
const Value *shell_coarsened(Shell *shell, const Value *value);
bool some_text(const Value *value, bool (*test)(Str));
/* An unknown text that is known not to be empty is its hole followed by HOLE_TEMP. */
bool text_is_filled_hole(Str text);
Truth alt_is_empty(const Alt *alt);
/* The alternatives that may be other than empty, marked as such; NULL if there are none. */
const Value *value_if_filled(Shell *shell, const Value *value);
/* Those that may be empty; NULL if there are none. */
const Value *value_if_empty(Shell *shell, const Value *value);

/* edit.c: patterns, and the operators that change text. Those apply to each item of an array. */

Truth pattern_matches(Shell *shell, Str text, Str pattern);
/* `op` is as in ShParameter: it trims, replaces or changes case. */
const Value *edit_by_pattern(Shell *shell, const Value *value, Str op, const Value *pattern,
                             const Value *replacement);
const Value *edit_case(Shell *shell, const Value *value, Str op);
/* `slice` is NULL if its bounds are not known. */
const Value *edit_substring(Shell *shell, const Value *value, const Slice *slice);
/* Every entry of a listing becomes some of them. */
ShellMap edit_picked;
