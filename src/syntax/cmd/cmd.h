/* The structure of cmd's command lines and batch files. Words stay as they were written, since cmd
 * puts variables' text in before it reads them. */
#pragma once

#include "base/budget.h"
#include "base/source.h"

typedef enum {
    CMD_SIMPLE, /* text: without its redirections or carets */
    CMD_LIST,   /* kids, each joined to the one before by its `joint` */
    CMD_IF,     /* text: the condition; kids: what runs if it holds, and perhaps if not */
    CMD_FOR,    /* text: options and variable; set: what is in the brackets; one kid */
    CMD_LABEL,  /* text, in lower case */
    CMD_ERROR,  /* text: the cause */
} CmdKind;

typedef enum { JOINT_ALWAYS, JOINT_MAYBE, JOINT_PIPE } CmdJoint;

typedef struct {
    Str file;
    char stream; /* '0' for input */
    bool appends;
} CmdRedirection;

typedef struct CmdNode {
    CmdKind kind;
    CmdJoint joint;
    Span span;
    Str text, set;
    VEC(struct CmdNode *) kids;
    VEC(CmdRedirection) redirections;
} CmdNode;

/* A list with one kid for each line, or for each run of lines that brackets hold together. */
CmdNode *cmd_parse(Arena *arena, Budget *budget, Str text, bool *has_errors);
/* Takes a word, with its quotes. Commas, semicolons and `=` part words too if `is_list`. */
Str cmd_take_word(Str *rest, bool is_list);
Str cmd_unquoted(Arena *arena, Str word);
