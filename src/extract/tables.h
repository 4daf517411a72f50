/* What the build makes of rules/reading/. docs/formats.md says what the fields mean. */
#pragma once

#include "base/json.h"

typedef struct Transcript Transcript;
typedef struct JsonTest JsonTest;

/* One step of a way into a JSON value. */
typedef struct JsonRoute {
    Str key;               /* empty for the value itself; `*` and `*Suffix` try every child */
    const JsonTest *where; /* what the child must pass */
    const char *values;    /* the strings that it may be, each perhaps with `*` at its ends */
    enum { WANT_ANY, WANT_TEXT, WANT_LIST, WANT_OBJECT, WANT_TRUE } kind;
    const struct JsonRoute *then, *otherwise;
} JsonRoute;

struct JsonTest {
    const JsonRoute *route;
    bool negated;
    const JsonTest *also, *otherwise;
};

/* A shape is a list of these, each with `present` set, and then one without. */
typedef struct ShapeRule {
    bool present;
    const JsonTest *when;
    const JsonRoute *at;
    bool decode, begin, repeats, echo, turn, stop;
    const JsonRoute *id, *speaker, *directory, *session, *text, *code, *call, *arguments;
    const JsonRoute *records, *pass;
    const char *tool, *affix, *language, *problem;
    void (*with)(Transcript *transcript, const Json *json);
    const struct ShapeRule *as;
} ShapeRule;

typedef struct {
    bool present;
    const char *name;
    const JsonTest *document, *record; /* a whole conversation; a part of one */
    const ShapeRule *as;
    bool keep_shell; /* the agent's commands share one shell */
    bool tools_only; /* it acts only through tools, so its fences are illustrations */
    bool takes_over; /* its records show that a conversation which began as another's is its own */
} Format;

typedef struct ToolUse ToolUse;

typedef struct {
    bool present;
    const char *names, *language;
    bool (*reads)(const ToolUse *use); /* false if the arguments lack what the tool needs */
} ToolKind;

/* A call written into a message as `open`, its argument or its tagged parameters, and `close`. */
typedef struct {
    bool present;
    const char *open, *close, *tool, *after;
} CallTag;

/* One of IPython's. */
typedef struct {
    bool present;
    const char *names, *values, *does, *python;
} Magic;

/* How a kind of secret starts, and how much must follow that. */
typedef struct {
    bool present;
    const char *prefix;
    size_t rest;
} TokenPrefix;

extern const TokenPrefix table_tokens[];
extern const Magic table_line_magics[], table_cell_magics[];
extern const Format table_formats[];
extern const ToolKind table_tools[];
extern const CallTag table_tags[];

/* Words with spaces between. */
extern const char words_code_keys[], words_cwd_keys[], words_path_keys[], words_paths_keys[],
    words_folder_keys[], words_content_keys[], words_new_keys[], words_old_keys[],
    words_vague_tools[], words_idle_tools[], words_tagged_tools[], words_command_keys[],
    words_name_keys[], words_argument_keys[], words_data_tags[], words_guessed_languages[],
    words_log_words[], words_project_roots[], words_private_folders[], words_shared_folders[],
    words_source_folders[], words_source_endings[], words_project_tools[], words_placing_commands[],
    words_secret_sure_endings[], words_secret_sure_after_a_word[], words_secret_weak_words[],
    words_secret_descriptions[], words_secret_other_tokens[];
/* Phrases with line feeds between. */
extern const char phrases_directory[];

/* What the tables name in `reads` and `with`. */
bool tool_code(const ToolUse *use), tool_optional_code(const ToolUse *use),
    tool_keystrokes(const ToolUse *use), tool_exec(const ToolUse *use),
    tool_read(const ToolUse *use), tool_search(const ToolUse *use), tool_list(const ToolUse *use),
    tool_write(const ToolUse *use), tool_edit(const ToolUse *use), tool_editor(const ToolUse *use),
    tool_any_edit(const ToolUse *use), tool_delete(const ToolUse *use),
    tool_patch(const ToolUse *use);
void with_prompt(Transcript *transcript, const Json *json),
    with_project_hash(Transcript *transcript, const Json *json),
    with_kernel(Transcript *transcript, const Json *json),
    with_attachments(Transcript *transcript, const Json *json),
    with_calls(Transcript *transcript, const Json *json),
    with_keystrokes(Transcript *transcript, const Json *json),
    with_swe_action(Transcript *transcript, const Json *json),
    with_audit_record(Transcript *transcript, const Json *json);
