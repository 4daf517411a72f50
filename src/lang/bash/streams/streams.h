/* File descriptors, and the text that is written to them. */
#pragma once

#include "lang/bash/data/data.h"

struct Descriptor {
    const Value *input;       /* or NULL */
    const Value *path;        /* of a file that is open for writing, or NULL */
    const Value *source;      /* of one that is open for reading, or NULL */
    const Value *host, *port; /* of a socket, or NULL */
    const Value *cwd;         /* when it was opened */
    Site site;
    bool is_text; /* the script spells its input out */
    bool append;
    bool gathering;          /* its command is still running */
    const Printed *gathered; /* besides what ShellState.output has */
};

/* output.c: what has been printed so far, as a list that branches share. NULL is empty. */

const Printed *output_add(Shell *shell, const Printed *output, const Value *text);
const Printed *output_join(Shell *shell, const Printed *a, const Printed *b);
const Value *output_text(Shell *shell, const Printed *output);
/* All that the outcome has written to the descriptor that is being captured. */
const Value *captured_text(Shell *shell, const ShellOutcome *outcome);

/* descriptors.c */

/* What a command that started now would inherit. */
Process *shell_process(Shell *shell);
void shell_gap(Shell *shell, Site site, const char *kind, const char *cause);
/* A gap for what the shell has and we do not follow. */
void shell_unfollowed(Shell *shell, Site site, const char *what);
/* The process that opened it. */
Process *descriptor_opener(Shell *shell, const Descriptor *descriptor);
Descriptor *descriptor_new(Shell *shell, Site site);
/* Pointers to those that the number may stand for; NULL for the caller's. */
const Value *descriptors_at(Shell *shell, int fd);
/* NULL unless there is exactly one. */
Descriptor *descriptor_at(Shell *shell, int fd);
void descriptors_install(Shell *shell, ShellState *state, int fd, const Value *descriptors);
/* NULL if the input is the caller's. */
const Value *descriptor_input(Shell *shell, int fd);
void descriptor_set_unread(Shell *shell, ShellState *state, const Descriptor *, const Value *rest);
void descriptor_write(Shell *shell, int fd, const Value *text);
/* Ends the gathering, with one effect for the whole text, which may be NULL. */
void descriptor_deliver(Shell *shell, Descriptor *descriptor, const Value *text);
/* Whether what is written to `fd` may end up in ShellState.output. */
bool descriptor_is_captured(Shell *shell, int fd);
/* These join standard input or output to a pipe, as for a subshell. */
void descriptor_pipe_in(Shell *shell, const Value *input);
void descriptor_pipe_out(Shell *shell);
