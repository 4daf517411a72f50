/* Turning words into values: braces, tildes, parameters, substitutions, splitting and globs. */
#pragma once

#include "lang/bash/state/state.h"

typedef enum {
    AS_TEXT,    /* plain text */
    AS_PATTERN, /* as text_matches() takes it: what was quoted is escaped */
    AS_REGEX,   /* the same for an extended regular expression */
    AS_FIELDS,  /* a pattern with the signs below, which say where it splits */
} WordForm;

#define SIGN_SPACE "\\s"     /* ends a field, if one has begun */
#define SIGN_DELIMITER "\\d" /* ends a field, even an empty one */
#define SIGN_QUOTED "\\q"    /* begins a field, even an empty one */
#define SIGN_PLURAL "\\p"    /* the field may stand for several */

#define PATTERN_SIGNS "*?[](\\^<"

/* Where a part of a word stands. */
typedef struct {
    WordForm form;
    bool quoted;
    bool is_operand; /* of a parameter, whose unquoted literal text is split too */
    bool is_assigned;
    bool splits, globs; /* what zsh does to an expansion only on request */
} Quoting;

/* One way in which words come out. Each may still have alternatives. */
typedef struct {
    Values words;
    const Value *plural; /* the last of them that may stand for several, or NULL */
    bool unsure;         /* their number rests on a value that is only assumed */
} Fields;

/* The ways that differ in their number of words. Zero is one way, with no words. */
typedef VEC(Fields) Splits;

/* words.c */

Splits expand_word(Shell *shell, const ShWord *word);
Splits expand_words(Shell *shell, const ShWords *words);
/* These neither split nor glob. The word of the first may be NULL. */
const Value *expand_as(Shell *shell, const ShWord *word, WordForm form);
const Value *expand_quoted(Shell *shell, const ShWord *word);
const Value *expand_arithmetic(Shell *shell, const ShWord *word);
const Value *expand_parts(Shell *shell, const ShPart *parts, Quoting quoting);
/* Where a program of that name is taken to be. */
Str program_path(Arena *arena, Str name);
/* Gives a value that has no origin the word's. */
const Value *with_word_origin(Shell *shell, const Value *value, const ShWord *word);
Assignment expand_assignment(Shell *shell, const ShAssignment *syntax);
void report_syntax_gaps(Shell *shell, const ShProgram *program);

/* braces.c */

typedef VEC(const ShPart *) PartLists;

/* The words that braces make of one; none if it has no braces. */
PartLists braces_expand(Shell *shell, const ShPart *parts);

/* encode.c: puts literal text, or the result of an expansion, into the form that is asked for. The
 * latter may be an array, whose items `joined` runs together as "$*" does. */

const Value *encode_literal(Shell *shell, const Value *text, Quoting quoting);
const Value *encode_expansion(Shell *shell, const Value *value, Quoting quoting, bool joined);
/* The characters that split fields: one text for each value that IFS may have. */
const Value *field_separators(Shell *shell);

/* fields.c */

/* The text that a pattern stands for, with globs. */
Str pattern_as_globs(Arena *arena, Str pattern);
Splits fields_decode(Shell *shell, const Value *encoded);
Splits splits_of_word(Shell *shell, const Value *word);
Splits splits_of_lists(Shell *shell, const Value *lists);
void splits_extend(Shell *shell, Splits *splits, Splits more);
/* Every word of every way. */
Fields splits_flattened(Shell *shell, Splits splits);
const Value *splits_as_lists(Shell *shell, Splits splits);
/* The words from index `first` on. */
const Value *fields_as_list(Shell *shell, const Fields *fields, size_t first);

/* parameters.c */

/* A parameter whose value has been looked up. */
typedef struct {
    const ShParameter *syntax;
    Reference reference; /* has no name unless the parameter is a variable */
    const Value *value;
    bool is_array, joined;
} ShellParameter;

/* The value of `$name`, unguarded. */
const Value *parameter_read(Shell *shell, Reference reference);
const Value *expand_parameter(Shell *shell, const ShPart *part, Quoting quoting);
/* Applies an operator that changes the value, if there is one. */
const Value *parameter_edit(Shell *shell, const ShellParameter *parameter);
const Value *parameter_length(Shell *shell, const Value *value, bool is_array);
/* The words of a quoted parameter that is a whole word and only selects; none for any other. */
Splits parameter_words(Shell *shell, const ShWord *word, const ShPart *part);

/* defaults.c: the operators `-`, `=`, `+` and `?`, which choose between values. */

static inline bool parameter_chooses(const ShParameter *syntax)
{
    return syntax->op.len && str_among(syntax->op, ":- - := = :+ + :? ?");
}

const Value *parameter_choose(Shell *shell, const ShellParameter *parameter, Quoting quoting);

/* zsh_parameters.c, zsh_modifiers.c, zsh_globs.c */

const Value *expand_zsh_parameter(Shell *shell, const ShPart *part, Quoting quoting);
/* Applies modifiers such as `:h:t` to each text. */
const Value *zsh_modified(Shell *shell, Site site, const Value *value, Str modifiers);
/* The word that a field's pattern stands for, if that has a group or qualifiers; else NULL. */
const Value *zsh_glob(Shell *shell, const Value *like, Str pattern);
