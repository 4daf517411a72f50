/* File descriptors and redirections.
 *
 * State.descriptors maps a number, as text, to Descriptors. One that is absent belongs to the
 * caller. State.unread holds what `read` has left of a descriptor's input. */
#pragma once

#include "lang/bash/shell.h"

/* The redirections of one command, while they are in force. */
typedef struct {
    VEC(Descriptor *) opened;
    StrVec changed; /* descriptor numbers */
    const Table *descriptors;
    Descriptor *capture;
    const Output *output;
} Redirection;

Redirection redirect_begin(Shell *shell, const ShNode *node);
/* Delivers what was written, and puts the descriptors back in both states. */
void redirect_end(Shell *shell, const Redirection *redirection, Outcome *outcome);
/* For `exec`: leaves the redirections in force. */
void redirect_keep(Shell *shell, const ShNode *node);

/* NULL if the input is the caller's. */
const Value *descriptor_input(Shell *shell, int fd);
void descriptor_set_unread(Shell *shell, int fd, const Value *rest);
void descriptor_write(Shell *shell, int fd, const Value *text);
/* Whether what is written to `fd` may end up in State.output. */
bool descriptor_is_captured(Shell *shell, int fd);
/* These join standard input or output to a pipe, as for a subshell. */
void descriptor_pipe_in(Shell *shell, const Value *input);
void descriptor_pipe_out(Shell *shell);
/* All that the outcome has written to the descriptor that is being captured. */
const Value *captured_text(Shell *shell, const Outcome *outcome);
