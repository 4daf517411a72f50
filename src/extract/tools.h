/* What an agent's tool call asks for. Hooks and transcripts share this one reading. */
#pragma once

#include "extract/excerpt.h"
#include "policy/policy.h"

typedef enum {
    STEP_UNCHECKED, /* problem: it would run or change something, and we cannot tell what */
    STEP_CODE,      /* code, language (LANG_OTHER for Ruby and the like) */
    STEP_ARGV,      /* argv */
    STEP_READ,      /* path */
    STEP_LIST,      /* path */
    STEP_WRITE,     /* path, and code: the whole new contents */
    STEP_EDIT,      /* path, and code: what replaces old_text, if that is known */
    STEP_DELETE,    /* path */
} StepKind;

typedef struct {
    StepKind kind;
    Language language;
    Excerpt code;
    Excerpt path; /* as written: perhaps relative, or starting with `~` */
    Str old_text;
    StrVec argv;
    Str cwd;    /* where the call says that it runs, perhaps relative; or empty */
    bool typed; /* keystrokes for a running process, which need not be a shell */
    Str problem;
    bool recursive; /* for STEP_READ: a search of everything below the path */
} Step;

typedef VEC(Step) Steps;

typedef struct {
    Str name; /* as the agent spells it: `Bash`, `run_shell_command`, `mcp__ide__executeCode` */
    /* An object; or a string, which holds either JSON or the tool's raw input. */
    const Json *arguments;
    const Excerpt *outer; /* set if `arguments` was parsed from an excerpt, not the document */
} ToolCall;

/* Appends the steps of a call, and returns whether the tool is known: built in, or mapped by
 * `settings`, which may be NULL. A known tool with arguments that make no sense gives
 * STEP_UNCHECKED. An unknown tool gives nothing, unless its arguments are broken JSON. */
bool tool_steps(Arena *arena, const PolicySettings *settings, const ToolCall *call, Steps *steps);

/* Appends a step for each file that a Codex patch (`*** Begin Patch`) touches. */
void patch_steps(Arena *arena, const Excerpt *patch, Steps *steps);
/* The same for one file's hunks without a header. */
void diff_steps(Arena *arena, Excerpt path, const Excerpt *diff, bool creates, Steps *steps);
