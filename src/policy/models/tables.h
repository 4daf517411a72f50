/* Models in the form that is applied, and that the build writes out as constants.
 * docs/models.md describes the language. */
#pragma once

#include "policy/models/models.h"

/* clang-format off */
/* X(constant, name) */
#define MODEL_BUILTINS(X) \
    X(ARGS, "ARGS") X(KEYWORDS, "KEYWORDS") X(PROGRAM, "PROGRAM") X(STDIN, "STDIN") \
    X(PIPED, "PIPED") X(OUTPUT, "OUTPUT") X(RESPONSE, "RESPONSE") X(UNKNOWN, "UNKNOWN") \
    X(INPUT, "INPUT") X(NUMBER, "NUMBER") X(TEMP, "TEMP") X(ENTRY, "ENTRY") X(PICKED, "PICKED") \
    X(DEEP, "DEEP") X(PWD, "PWD") X(HOME, "HOME") X(TMPDIR, "TMPDIR") X(ENVIRON, "ENVIRON") \
    X(NONE, "NONE")

/* X(constant, name, what follows the colon) */
#define MODEL_FILTERS(X) \
    X(FIRST, "first", NOTHING) X(LAST, "last", NOTHING) X(NTH, "nth", NUMBER) \
    X(SKIP, "skip", NUMBER) X(BUT_LAST, "but-last", NOTHING) X(FROM, "from", TEXT) \
    X(UNTIL, "until", TEXT) X(DEFAULT, "default", TEXT) X(IF, "if", TEXT) \
    X(UNLESS, "unless", TEXT) X(HAS, "has", TEXT) X(LACKS, "lacks", TEXT) \
    X(MATCH, "match", PATTERN) X(MISMATCH, "mismatch", PATTERN) X(EXTRACT, "extract", PATTERN) \
    X(REMOVE, "remove", PATTERN) X(IN, "in", TEXT) X(NOT_IN, "not-in", TEXT) \
    X(KNOWN, "known", NOTHING) X(UNKNOWN, "unknown", NOTHING) X(BEFORE, "before", TEXT) \
    X(AFTER, "after", TEXT) X(AFTER_LAST, "after-last", TEXT) X(SPLIT, "split", TEXT) \
    X(JOIN, "join", TEXT) X(LINES, "lines", NOTHING) X(WORDS, "words", NOTHING) \
    X(LOWER, "lower", NOTHING) X(TRIM, "trim", NOTHING) X(TEXT, "text", NOTHING) \
    X(BASENAME, "basename", NOTHING) X(DIRNAME, "dirname", NOTHING) \
    X(PATH_HEAD, "path-head", NOTHING) X(PATH_TAIL, "path-tail", NOTHING) \
    X(PURE_PATH, "pure-path", NOTHING) X(EXTENSION, "extension", NOTHING) \
    X(ABSOLUTE, "absolute", NOTHING) X(NORMALISE, "normalise", NOTHING) \
    X(JOIN_PATH, "join-path", NOTHING) X(EXPAND_USER, "expand-user", NOTHING) \
    X(EXPAND_VARS, "expand-vars", NOTHING) X(GLOB, "glob", NOTHING) X(PICKED, "picked", NOTHING) \
    X(OUTSIDE, "outside", NOTHING) X(CONTENTS, "contents", NOTHING) X(TREE, "tree", NOTHING) \
    X(AT_FILE, "at-file", NOTHING) X(LOAD, "load", NOTHING) X(ECHO, "echo", NOTHING) \
    X(PRINTF, "printf", NOTHING) X(UNESCAPE, "unescape", NOTHING) X(QUOTE, "quote", NOTHING) \
    X(SQL, "sql", NOTHING) X(BASE64_DECODE, "base64-decode", NOTHING) \
    X(BASE32_DECODE, "base32-decode", NOTHING) X(HEX_DECODE, "hex-decode", NOTHING) \
    X(URL_DECODE, "url-decode", NOTHING) X(BASE64_ENCODE, "base64-encode", NOTHING) \
    X(ROT13, "rot13", NOTHING) X(REVERSE, "reverse", NOTHING) X(ENV, "env", NOTHING) \
    X(SETTING, "setting", NOTHING) X(ASSIGNMENTS, "assignments", NOTHING) \
    X(OPAQUE, "opaque", NOTHING) X(TAINT, "taint", TAINT) X(UNTAINT, "untaint", TAINT) \
    X(OUTSIDE_AUTH, "outside-auth", NOTHING) X(ITEMS, "items", NOTHING) X(KEY, "key", TEXT) \
    X(KEYS, "keys", NOTHING) X(LIST, "list", NOTHING) X(MANY, "many", NOTHING) X(AS, "as", TEXT) \
    X(IS, "is", TEXT) X(SKIP_WHILE, "skip-while", TEXT) X(WRITTEN, "written", NOTHING) \
    X(TAINTED, "tainted", TAINT) X(NOT_MADE, "not-made", TEXT) \
    X(TOKEN, "token", NOTHING) X(LOOKUP, "lookup", TEXT) \
    X(TR, "tr", TEXT) X(FIELDS, "fields", TEXT) X(CHARACTERS, "characters", TEXT) \
    X(HEAD, "head", TEXT) X(TAIL, "tail", TEXT) X(GREP, "grep", TEXT) X(SED, "sed", TEXT)

/* X(constant, name, the fields that it takes besides if, unless and cwd) */
#define MODEL_STEPS(X) \
    X(READ, "read", "recursive") X(LIST, "list", "recursive") \
    X(WRITE, "write", "contents append recursive taint") X(DELETE, "delete", "recursive") \
    X(CHMOD, "chmod", "recursive") X(COPY, "copy", "to recursive into exact") \
    X(MOVE, "move", "to recursive into exact") X(LINK, "link", "to recursive into exact") \
    X(CONNECT, "connect", "port sends") X(LISTEN, "listen", "port") \
    X(RUN, "run", "input env privileged remote each placeholder") \
    X(EVAL, "eval", "language args name inline input env privileged remote") \
    X(SCRIPT, "script", "language args inline input env privileged remote") \
    X(ACTION, "action", "target") X(IMPORT, "import", "") X(SETENV, "setenv", "value") \
    X(CHDIR, "chdir", "") X(REDIRECT, "redirect", "") X(GAP, "gap", "") \
    X(DIAL, "dial", "port") X(SECRET, "secret", "") X(PRINT, "print", "") X(MAKE, "make", "target") \
    X(INVOKE, "invoke", "args keywords each spread") X(SET, "set", "value to") X(THEN, "then", "")

/* X(constant, name) */
#define MODEL_FIELDS(X) \
    X(IF, "if") X(UNLESS, "unless") X(CWD, "cwd") X(RECURSIVE, "recursive") \
    X(CONTENTS, "contents") X(APPEND, "append") X(TAINT, "taint") X(TO, "to") X(INTO, "into") \
    X(EXACT, "exact") X(PORT, "port") X(SENDS, "sends") X(INPUT, "input") X(ENV, "env") \
    X(PRIVILEGED, "privileged") X(REMOTE, "remote") X(EACH, "each") \
    X(PLACEHOLDER, "placeholder") X(LANGUAGE, "language") X(ARGS, "args") X(INLINE, "inline") \
    X(TARGET, "target") X(VALUE, "value") X(KEYWORDS, "keywords") X(NAME, "name") \
    X(SPREAD, "spread")
/* clang-format on */

#define BUILTIN_CONSTANT(constant, ...) BUILTIN_##constant,
#define FILTER_CONSTANT(constant, ...) FILTER_##constant,
#define STEP_CONSTANT(constant, ...) STEP_##constant,
#define FIELD_CONSTANT(constant, ...) FIELD_##constant,
typedef enum { MODEL_BUILTINS(BUILTIN_CONSTANT) } Builtin;
typedef enum { MODEL_FILTERS(FILTER_CONSTANT) } Filter;
typedef enum { MODEL_STEPS(STEP_CONSTANT) } Step;
typedef enum { MODEL_FIELDS(FIELD_CONSTANT) } Field;

typedef enum {
    TERM_LIST,     /* children, in turn; an absent key is an empty list */
    TERM_LITERAL,  /* text */
    TERM_FALSE,    /* YAML's own */
    TERM_NAME,     /* text */
    TERM_BUILTIN,  /* op */
    TERM_FILTER,   /* op; children: its input, then its argument if it takes one */
    TERM_TEMPLATE, /* children, concatenated */
    TERM_STEP,     /* op; children: its subject, then fields */
    TERM_FIELD,    /* op; one child */
    TERM_BINDING,  /* text: a name; one child */
} TermKind;

typedef struct Term {
    uint8_t kind, op;
    uint32_t count;
    const struct Term *children;
    Str text;
} Term;

typedef enum { OPTION_FLAG, OPTION_VALUE, OPTION_ATTACHED } OptionKind;

typedef struct {
    uint8_t kind;
    bool final;
    Str name;
    Str spellings; /* separated by spaces */
} ModelOption;

enum {
    PARSE_LEADING = 1 << 0,
    PARSE_WHOLE = 1 << 1,
    PARSE_KEYS = 1 << 2,
    PARSE_BUNDLED = 1 << 3,
    PARSE_NONE = 1 << 4,
    PARSE_FIND = 1 << 5,
};

struct Model {
    Str name;   /* a subcommand's globs, an alias's meaning, or the type of the object returned */
    Str params; /* separated by spaces */
    uint32_t parse, option_count, subcommand_count;
    const ModelOption *options;
    const Model *subcommands;
    const Term *bindings, *effects, *result, *attributes; /* lists, or NULL */
    Str native; /* the evaluator's own operation that a call stands for */
};
