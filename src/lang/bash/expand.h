/* Turning words into values: braces, tildes, parameters, substitutions, splitting and globs. */
#pragma once

#include "lang/bash/variables.h"

typedef enum {
    FORM_TEXT,    /* plain text */
    FORM_PATTERN, /* as text_matches() takes it: what was quoted is escaped */
    FORM_FIELDS,  /* a pattern with further escapes that say where it splits; see fields.c */
} Form;

/* Where a part of a word stands. */
typedef struct {
    Form form;
    bool quoted;
    bool is_operand; /* of a parameter, whose unquoted literal text is split too */
    bool is_assigned;
} Setting;

/* One way in which words come out. Each may still have alternatives. */
typedef struct {
    Values words;
    const Value *plural; /* the last of them that may stand for several, or NULL */
} Fields;

/* The ways that differ in their number of words. Zero is one way, with no words. */
typedef VEC(Fields) Readings;

/* words.c */

Readings expand_word(Shell *shell, const ShWord *word);
/* These neither split nor glob. */
const Value *expand_text(Shell *shell, const ShWord *word);
const Value *expand_assigned(Shell *shell, const ShWord *word);
const Value *expand_quoted(Shell *shell, const ShWord *word);
const Value *expand_pattern(Shell *shell, const ShWord *word);
const Value *expand_parts(Shell *shell, const ShPart *parts, Setting setting);
/* Expands the `$` and backticks in a value's own text, as bash does with prompts and subscripts. */
const Value *expand_again(Shell *shell, Site site, const Value *value);

/* braces.c */

typedef VEC(const ShPart *) PartLists;

/* The words that braces make of one; none if it has no braces. */
PartLists braces_expand(Shell *shell, const ShPart *parts);

/* fields.c */

/* Puts literal text, or the result of an expansion, into the form that the setting asks for. The
 * latter may be an array, whose items `joined` runs together as "$*" does. */
const Value *encode_literal(Shell *shell, const Value *text, Setting setting);
const Value *encode_expansion(Shell *shell, const Value *value, Setting setting, bool joined);
Readings fields_decode(Shell *shell, const Value *encoded);
/* The characters that split fields, for each value that IFS may have. */
StrVec field_separators(Shell *shell);

void readings_extend(Shell *shell, Readings *readings, Readings more);
/* Every word of every reading. */
Fields readings_flattened(Shell *shell, Readings readings);
const Value *readings_as_lists(Shell *shell, Readings readings);

/* parameters.c */

const Value *expand_parameter(Shell *shell, const ShPart *part, Setting setting);
/* The lists that a plain "$@" or "${name[@]}" stands for; NULL for any other parameter. */
const Value *parameter_lists(Shell *shell, const ShPart *part);
/* The path of the script that is running. */
const Value *script_path(Shell *shell);
/* An unknown text that is known not to be empty is its hole followed by HOLE_TEMP. */
bool text_is_filled_hole(Str text);
/* The alternatives that may be other than empty, marked as such; NULL if there are none. */
const Value *value_if_filled(Shell *shell, const Value *value);
/* Those that may be empty; NULL if there are none. */
const Value *value_if_empty(Shell *shell, const Value *value);

/* edit.c: the operators that change text. They apply to each item of an array. */

const Value *edit_trim(Shell *shell, const Value *value, Str op, const Value *pattern);
const Value *edit_replace(Shell *shell, const Value *value, Str op, const Value *pattern,
                          const Value *replacement);
/* `pattern` may be NULL. */
const Value *edit_case(Shell *shell, const Value *value, Str op, const Value *pattern);
/* Arguments as for array_slice(). */
const Value *edit_substring(Shell *shell, const Value *value, const int64_t *offset,
                            const int64_t *length);
/* Every entry of a listing becomes some of them. */
const Value *edit_picked(Shell *shell, const Value *value);
/* Whether text_matches() understands all of the pattern. */
bool pattern_is_plain(Str pattern);
/* Whether `?` or a bracket could take a byte in one locale and a character in another. */
bool pattern_splits_characters(Str text, Str pattern);
