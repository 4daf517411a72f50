/* What languages are called, and how a file says which one it is in. */
#pragma once

#include "base/languages.h"
#include "base/str.h"

#define LANGUAGE_CONSTANT(constant, ...) LANG_##constant,
typedef enum { LANGUAGE_TABLE(LANGUAGE_CONSTANT) } Language;
#define LANGUAGE_ONE(...) +1 // NOLINT(bugprone-macro-parentheses): a term of the sum below
enum { LANGUAGE_COUNT = 0 LANGUAGE_TABLE(LANGUAGE_ONE) };

/* The lists are lower-case words with spaces between. A fence or `--lang` may use any of them. */
typedef struct {
    const char *name;
    const char *tags;
    const char *extensions; /* the first is the one that we save it under */
    const char *programs;   /* that run it, without a version */
    Language
        family; /* what rules call it, and whose kernel it shares; unknown if not interpreted */
    Language runs_as;    /* in the sandbox; unknown if that cannot run it */
    bool runs_otherwise; /* `runs_as` reads it differently, so there it is judged as that */
    /* Phrases with line feeds between. Text is guessed to be in it only if it has one of them, as
     * its parser is slow to give up on other text. */
    const char *marks;
    /* It runs line by line, up to its first error, so prompts, carriage returns and byte order
     * marks each give it a second reading. */
    bool is_shell;
} LanguageFacts;

const LanguageFacts *language_facts(Language language);

static inline const char *language_name(Language language)
{
    return language_facts(language)->name;
}

static inline Language language_family(Language language)
{
    return language_facts(language)->family;
}

static inline bool language_is_interpreted(Language language)
{
    return language_family(language) != LANG_UNKNOWN;
}

static inline bool language_is_shell(Language language)
{
    return language_facts(language)->is_shell;
}

/* Interpreted, or a holder of blocks that are. */
bool language_is_analysed(Language language);
/* The one name that rules use for its family. */
bool language_heads_family(Language language);
/* A glance at the text, for its `marks`. */
bool language_may_be(Language language, Str text);
/* The names of the languages that pass the test, with spaces between. */
const char *language_names(Arena *arena, bool (*test)(Language));

/* Takes any word of the table, in any case; a program may end in a version. Gives LANG_UNKNOWN for
 * the empty name and for data such as `json`. */
Language language_from_name(Str name);
/* LANG_UNKNOWN if the text has no shebang; LANG_OTHER if it names a program that we do not know. */
Language language_from_shebang(Str text);
Str language_extension(Language language);
