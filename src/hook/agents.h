/* The coding agents that stile can be a hook of. The build makes their table of
 * rules/reading/hooks.yaml. Lists are words with spaces between. */
#pragma once

#include "base/str.h"

typedef struct {
    bool present; /* false ends a list */
    const char *name, *alias, *matcher;
    const char *tool; /* the one that the event is for, which the input then does not name */
    bool served;      /* its tools are an MCP server's */
    bool can_ask;     /* the agent puts an `ask` to its user */
} HookEvent;

typedef struct {
    bool present; /* false ends the table */
    const char *name, *title;
    /* Signs that it is installed: on PATH, and in the home folder (by default, `folder`). */
    const char *programs, *traces;

    HookEvent events[5];          /* the first is the one for shell calls */
    const char *vague_shell;      /* its shell tool, if others use that name for something else */
    bool keeps_shell;             /* its commands share variables and a directory */
    const char *project_variable; /* holds the folder that it has open */
    bool starts_in_project;       /* or it starts hooks in that folder */

    const char *answer;    /* with @VERDICT@ and @REASON@; by default, Claude Code's */
    const char *consent;   /* for no objection; by default, silence */
    bool denies_by_status; /* it reads no answer: only status 2 and standard error */
    bool answers_failures; /* it drops standard error, so a failure needs an answer too */
    const char *approves;  /* the tools for which `allow` skips its prompt, but not its denials */

    /* The user's settings are `file` in $`folder_variable`, or else in ~/`folder`. By default a
     * project's are `folder`/`file`. */
    const char *folder_variable, *folder, *file, *project_file;
    const char *installed_as;  /* the agent whose settings it reads instead */
    const char *after_install; /* what is left for the user to do */
    /* Either all that the file holds, with the hook as @WORDS@ in JSON or a shell's @COMMAND@; */
    const char *program;
    /* or JSON, in which each of hooks.EVENT[].hooks[] is an `entry` with the command added. */
    const char *entry, *command_key; /* by default, "command" */
    bool ungrouped;                  /* hooks.EVENT[] */
    bool bare;                       /* EVENT[].hooks[] */
    bool versioned;                  /* beside "version": 1 */
    bool own_file;                   /* nothing else is in it, so uninstalling removes it */
    const char *hides; /* a file beside it, not bare, whose hooks count only if `file` is absent */
} Agent;

extern const Agent table_agents[];
/* Paths into a hook's input, with `/` between their keys. */
extern const char words_hook_event[], words_hook_session[], words_hook_directory[],
    words_hook_roots[], words_hook_tool[], words_hook_arguments[];

/* NULL if there is none. */
const Agent *agent_named(Str name);
const char *agent_names(Arena *arena);
/* The agent's own event of that name, or NULL. No name stands for its first. */
const HookEvent *agent_event(const Agent *agent, Str name);
/* Who sent this event to the hook that was registered for `registered`. */
const Agent *agent_calling(const Agent *registered, Str event);
bool agent_can_ask(const Agent *agent, Str event);

typedef struct {
    const char *mark; /* NULL ends a list */
    Str text;
} TemplateFilling;

/* One of the table's templates, filled in. What goes in is not searched for marks. */
Str agent_fill(Arena *arena, const char *template, const TemplateFilling *fillings);
