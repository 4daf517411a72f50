/* Models in the form that is applied, and that the build writes out as constants.
 * docs/models.md describes the language. */
#pragma once

#include "policy/models/grammars.h"
#include "policy/models/models.h"

/* clang-format off */
/* X(constant, name) */
#define MODEL_BUILTINS(X) \
    X(ARGS, "ARGS") X(KEYWORDS, "KEYWORDS") X(PROGRAM, "PROGRAM") X(STDIN, "STDIN") \
    X(PIPED, "PIPED") X(OUTPUT, "OUTPUT") X(RESPONSE, "RESPONSE") X(UNKNOWN, "UNKNOWN") \
    X(INPUT, "INPUT") X(NUMBER, "NUMBER") X(TEMP, "TEMP") X(ENTRY, "ENTRY") X(PICKED, "PICKED") \
    X(DEEP, "DEEP") X(PWD, "PWD") X(HOME, "HOME") X(TMPDIR, "TMPDIR") X(ENVIRON, "ENVIRON") \
    X(NONE, "NONE")

/* The core filters; rules/filters.yaml defines the others. Those up to `taint` have opposites.
 * X(constant, name, its argument, its modes in the order of their enumeration below) */
#define MODEL_FILTERS(X) \
    X(IF, "if", TEXT, "") X(SINCE, "since", TEXT, "") X(UNTIL, "until", TEXT, "") \
    X(HAS, "has", TEXT, "") X(MATCH, "match", PATTERN, "") X(IN, "in", TEXT, "") \
    X(IS, "is", TEXT, "") X(MADE, "made", TEXT, "") X(TAINTED, "tainted", TAINT, "") \
    X(WHERE, "where", NOTHING, "known unknown outside inherited") X(TAINT, "taint", TAINT, "") \
    X(SKIP, "skip", NUMBER, "") X(TAKE, "take", NUMBER, "") X(DEFAULT, "default", TEXT, "") \
    X(EXTRACT, "extract", PATTERN, "") X(REMOVE, "remove", PATTERN, "") \
    X(SPLIT, "split", TEXT, "") X(JOIN, "join", TEXT, "") \
    X(DECODE, "decode", NOTHING, "base64 base32 hex url escapes shell") \
    X(ENCODE, "encode", NOTHING, "base64 shell lower rot13 reverse") \
    X(PATH, "path", NOTHING, "name head pure normal absolute join glob picked home variables") \
    X(READ, "read", NOTHING, "file tree seen written") X(ENV, "env", NOTHING, "") \
    X(ASSIGNMENTS, "assignments", NOTHING, "") X(OPAQUE, "opaque", NOTHING, "") \
    X(OUTSIDE_AUTH, "outside-auth", NOTHING, "") X(ITEMS, "items", NOTHING, "") \
    X(KEY, "key", TEXT, "") X(KEYS, "keys", NOTHING, "") X(LIST, "list", NOTHING, "") \
    X(MANY, "many", NOTHING, "") X(AS, "as", TEXT, "") \
    X(THROUGH, "through", TEXT, GRAMMAR_NAMES)

typedef enum { WHERE_KNOWN, WHERE_UNKNOWN, WHERE_OUTSIDE, WHERE_INHERITED } Quality;
typedef enum {
    DECODE_BASE64, DECODE_BASE32, DECODE_HEX, DECODE_URL, DECODE_ESCAPES, DECODE_SHELL
} Decoding;
typedef enum {
    ENCODE_BASE64, ENCODE_SHELL, ENCODE_LOWER, ENCODE_ROT13, ENCODE_REVERSE
} TextEncoding;
typedef enum {
    PATH_NAME, PATH_HEAD, PATH_PURE, PATH_NORMAL, PATH_ABSOLUTE, PATH_JOIN, PATH_GLOB, PATH_PICKED,
    PATH_HOME, PATH_VARIABLES
} PathForm;
typedef enum { READ_FILE, READ_TREE, READ_SEEN, READ_WRITTEN } ReadMode;

/* X(constant, name, the fields that it takes besides if, unless and cwd) */
#define MODEL_STEPS(X) \
    X(READ, "read", "recursive") X(LIST, "list", "recursive") \
    X(WRITE, "write", "contents append recursive taint folder opens force spare") \
    X(DELETE, "delete", "recursive force spare except like") X(PROBE, "probe", "") \
    X(CHMOD, "chmod", "recursive") X(COPY, "copy", "to recursive into exact spare except") \
    X(MOVE, "move", "to recursive into exact spare") \
    X(LINK, "link", "to recursive into exact force") X(PACK, "pack", "to except") \
    X(GIT, "git", "paths files except revision target blind") \
    X(CONNECT, "connect", "port sends") X(LISTEN, "listen", "port") \
    X(RUN, "run", "input env privileged remote each placeholder") \
    X(EVAL, "eval", "language args name inline input env privileged remote") \
    X(SCRIPT, "script", "language args name inline input env privileged remote") \
    X(ACTION, "action", "target") X(IMPORT, "import", "") X(SETENV, "setenv", "value") \
    X(CHDIR, "chdir", "") X(REDIRECT, "redirect", "") X(GAP, "gap", "") \
    X(DIAL, "dial", "port") X(SECRET, "secret", "") X(PRINT, "print", "") X(MAKE, "make", "target") \
    X(TASKS, "tasks", "file contents goals args variables defaults table hooks packages dry otherwise") \
    X(INVOKE, "invoke", "args keywords each spread") X(SET, "set", "value to") X(THEN, "then", "")

/* X(constant, name) */
#define MODEL_FIELDS(X) \
    X(IF, "if") X(UNLESS, "unless") X(CWD, "cwd") X(RECURSIVE, "recursive") \
    X(CONTENTS, "contents") X(APPEND, "append") X(TAINT, "taint") X(TO, "to") X(INTO, "into") \
    X(EXACT, "exact") X(PORT, "port") X(SENDS, "sends") X(INPUT, "input") X(ENV, "env") \
    X(PRIVILEGED, "privileged") X(REMOTE, "remote") X(EACH, "each") \
    X(PLACEHOLDER, "placeholder") X(LANGUAGE, "language") X(ARGS, "args") X(INLINE, "inline") \
    X(TARGET, "target") X(VALUE, "value") X(KEYWORDS, "keywords") X(NAME, "name") \
    X(SPREAD, "spread") X(FOLDER, "folder") X(OPENS, "opens") X(FORCE, "force") X(SPARE, "spare") \
    X(EXCEPT, "except") X(LIKE, "like") X(PATHS, "paths") X(FILES, "files") \
    X(REVISION, "revision") X(BLIND, "blind") X(FILE, "file") X(GOALS, "goals") X(VARIABLES, "variables") \
    X(DEFAULTS, "defaults") X(TABLE, "table") X(HOOKS, "hooks") X(PACKAGES, "packages") \
    X(DRY, "dry") X(OTHERWISE, "otherwise")
/* clang-format on */

#define BUILTIN_CONSTANT(constant, ...) BUILTIN_##constant,
#define FILTER_CONSTANT(constant, ...) FILTER_##constant,
#define STEP_CONSTANT(constant, ...) STEP_##constant,
#define FIELD_CONSTANT(constant, ...) FIELD_##constant,
typedef enum { MODEL_BUILTINS(BUILTIN_CONSTANT) } Builtin;
typedef enum { MODEL_FILTERS(FILTER_CONSTANT) } Filter;
typedef enum { MODEL_STEPS(STEP_CONSTANT) } Step;
typedef enum { MODEL_FIELDS(FIELD_CONSTANT) FIELD_COUNT } Field;

#define FILTER_LAST_NEGATABLE FILTER_TAINT

typedef enum { TAKES_NOTHING, TAKES_TEXT, TAKES_NUMBER, TAKES_PATTERN, TAKES_TAINT } FilterArgument;

typedef enum {
    TERM_LIST,     /* children, in turn; an absent key is an empty list */
    TERM_LITERAL,  /* text */
    TERM_FALSE,    /* YAML's own */
    TERM_NAME,     /* text */
    TERM_BUILTIN,  /* op */
    TERM_FILTER,   /* op, mode, negated; children: its input, then its argument if it has one */
    TERM_EACH,     /* text: a name; children: what it stands for in turn, and an expression */
    TERM_TEMPLATE, /* children, concatenated */
    TERM_STEP,     /* op; children: its subject, then fields */
    TERM_FIELD,    /* op; one child */
    TERM_BINDING,  /* text: a name; one child */
} TermKind;

typedef struct Term {
    uint8_t kind, op, mode;
    bool negated;
    uint32_t count;
    const struct Term *children;
    Str text;
} Term;

typedef enum { OPTION_FLAG, OPTION_VALUE, OPTION_ATTACHED } OptionArity;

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
    PARSE_WINDOWS = 1 << 6,
};

struct Model {
    Str name;   /* a subcommand's globs, an alias's meaning, or the type of the object returned */
    Str params; /* separated by spaces */
    uint32_t parse, option_count, subcommand_count;
    const ModelOption *options;
    const Model *subcommands;
    const Term *bindings, *effects, *result, *attributes; /* lists, or NULL */
    Str native;           /* the evaluator's own operation that a call stands for */
    FilterArgument takes; /* of a filter, whose definition is `result` */
    bool extends;         /* a user's model, unless it says `replace: true` */
    const Model *base;    /* the model of the same name that it extends, if there is one */
};
