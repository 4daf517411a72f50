/* Reading and writing descriptors. What a command writes is gathered and delivered at its end, so
 * that a file or a socket gets one effect with the whole text. */
#include "lang/bash/streams/streams.h"
#include "model/files.h"
#include "model/secrets.h"

Process *shell_process(Shell *shell)
{
    Process *process = arena_copy(shell->arena, &shell->process, sizeof *process);
    process->cwd = shell->state.cwd;
    process->environment = shell->state.environment;
    process->input = descriptor_input(shell, 0);
    return process;
}

void shell_gap(Shell *shell, Site site, const char *kind, const char *cause)
{
    emit_gap(shell->analysis, &shell->process, site, kind, str_of(cause));
}

void shell_unfollowed(Shell *shell, Site site, const char *what)
{
    shell_gap(shell, site, "language",
              str_format(shell->arena, "stile does not follow %s's %s",
                         is_zsh(shell) ? "zsh" : "bash", what)
                  .ptr);
}

Process *descriptor_opener(Shell *shell, const Descriptor *descriptor)
{
    Process *process = shell_process(shell);
    process->cwd = descriptor->cwd;
    process->via = STR("redirection");
    return process;
}

Descriptor *descriptor_new(Shell *shell, Site site)
{
    Descriptor descriptor = {.cwd = shell->state.cwd, .site = site, .gathering = true};
    return arena_copy(shell->arena, &descriptor, sizeof descriptor);
}

const Value *descriptors_at(Shell *shell, int fd)
{
    return table_get(shell->state.descriptors, (Str){(const char *)&fd, sizeof fd});
}

Descriptor *descriptor_at(Shell *shell, int fd)
{
    const Alt *only = value_only(descriptors_at(shell, fd));
    return only ? only->pointer : NULL;
}

void descriptors_install(Shell *shell, ShellState *state, int fd, const Value *descriptors)
{
    Str key = {arena_copy(shell->arena, &fd, sizeof fd), sizeof fd};
    state->descriptors = table_set(shell->arena, state->descriptors, key, descriptors);
}

const Value *descriptor_input(Shell *shell, int fd)
{
    const Value *descriptors = descriptors_at(shell, fd), *input = NULL;
    if (!descriptors)
        return NULL;
    FOR_ALTS (alt, descriptors) {
        const Descriptor *descriptor = alt->pointer;
        const Value *unread = table_get(shell->state.unread, pointer_key(shell, descriptor));
        if (!unread || value_may_be(unread, ALT_NONE))
            input = shell_join(shell, input, descriptor->input);
        if (unread)
            input = shell_join(shell, input, value_keep_kind(shell->arena, unread, ALT_TEXT));
    }
    return input;
}

void descriptor_set_unread(Shell *shell, ShellState *state, const Descriptor *descriptor,
                           const Value *rest)
{
    if (descriptor && (rest || state->unread))
        state->unread =
            table_set(shell->arena, state->unread, pointer_key(shell, descriptor), rest);
}

void descriptor_deliver(Shell *shell, Descriptor *descriptor, const Value *text)
{
    Process *process = descriptor_opener(shell, descriptor);
    if (descriptor->path)
        files_write(shell->analysis, process, descriptor->site, descriptor->path, text,
                    descriptor->append ? FILE_APPEND : 0);
    if (descriptor->host && text)
        emit_connect(shell->analysis, process, descriptor->site, descriptor->host, descriptor->port,
                     text);
    descriptor->append = true;
    descriptor->gathering = false;
}

void descriptor_write(Shell *shell, int fd, const Value *text)
{
    const Value *descriptors = descriptors_at(shell, fd);
    if (!descriptors) {
        secrets_print(shell->analysis, &shell->process, shell->command, text);
        return;
    }
    FOR_ALTS (alt, descriptors) {
        Descriptor *descriptor = alt->pointer;
        if (descriptor == shell->capture)
            shell->state.output = output_add(shell, shell->state.output, text);
        else if (descriptor->gathering)
            descriptor->gathered = output_add(shell, descriptor->gathered, text);
        else
            descriptor_deliver(shell, descriptor, text);
    }
}

bool descriptor_is_captured(Shell *shell, int fd)
{
    const Value *descriptors = descriptors_at(shell, fd);
    if (descriptors)
        FOR_ALTS (alt, descriptors)
            if (alt->pointer == shell->capture)
                return true;
    return false;
}

void descriptor_pipe_in(Shell *shell, const Value *input)
{
    Descriptor *descriptor = descriptor_new(shell, (Site){0});
    descriptor->input = input;
    descriptors_install(shell, &shell->state, 0, shell_pointer(shell, descriptor));
}

void descriptor_pipe_out(Shell *shell)
{
    shell->capture = descriptor_new(shell, (Site){0});
    shell->state.output = NULL;
    descriptors_install(shell, &shell->state, 1, shell_pointer(shell, shell->capture));
}
