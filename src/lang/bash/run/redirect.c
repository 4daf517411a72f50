/* Redirections: opening files and sockets, and copying descriptors. */
#include "lang/bash/run/run.h"
#include "model/files.h"

/* Numbers that `{name}>file` hands out start here. */
enum { FIRST_NAMED_DESCRIPTOR = 10, TERMINAL = -1 };

static bool descriptor_number(Str text, int *fd)
{
    int64_t number;
    bool valid = str_to_int(text, &number) && number >= 0 && number <= INT32_MAX;
    *fd = valid ? (int)number : TERMINAL;
    return valid;
}

/* The descriptor that a path such as /dev/stdout names, if it does. */
static bool names_descriptor(Shell *shell, Str path, int *fd)
{
    size_t stream = str_index_among(path, "/dev/tty /dev/stdin /dev/stdout /dev/stderr");
    *fd = TERMINAL + (int)stream;
    if (stream != NOT_FOUND)
        return true;
    return (str_take(&path, STR("/dev/fd/")) || str_take(&path, STR("/proc/self/fd/"))) &&
           descriptor_number(path, fd) && (*fd <= 2 || descriptors_at(shell, *fd));
}

/* Connects if `path`, one text, is /dev/tcp/HOST/PORT or the like. */
static bool open_socket(Shell *shell, Descriptor *descriptor, const Value *path)
{
    Str rest = word_text(path);
    if (!str_take(&rest, STR("/dev/tcp/")) && !str_take(&rest, STR("/dev/udp/")))
        return false;
    const Value *host = value_text_like(shell->arena, path, str_cut(&rest, '/'));
    const Value *port = value_text_like(shell->arena, path, rest);
    const Value *reply = emit_connect(shell->analysis, descriptor_opener(shell, descriptor),
                                      descriptor->site, host, port, NULL);
    descriptor->host = shell_join(shell, descriptor->host, host);
    descriptor->port = shell_join(shell, descriptor->port, port);
    descriptor->input = shell_join(shell, descriptor->input,
                                   value_tainted(shell->arena, reply, (Taint){TAINT_SOCKET}));
    return true;
}

static void open_paths(Shell *shell, Descriptor *descriptor, ShRedirectKind kind,
                       const Value *paths)
{
    const Value *files = NULL;
    FOR_EACH (path, shell->arena, paths) {
        if (str_is(word_text(path), "/dev/null"))
            descriptor->input = shell_join(shell, descriptor->input, shell_text(shell, STR("")));
        else if (!open_socket(shell, descriptor, path))
            files = shell_join(shell, files, path);
    }
    Process *process = descriptor_opener(shell, descriptor);
    if (files && (kind == SH_READ || kind == SH_READ_WRITE))
        descriptor->input =
            shell_join(shell, descriptor->input,
                       files_read(shell->analysis, process, descriptor->site, files, 0));
    descriptor->source = kind == SH_READ ? files : NULL;
    descriptor->path = kind == SH_READ ? NULL : files;
    descriptor->append = kind == SH_APPEND || kind == SH_APPEND_ALL || kind == SH_READ_WRITE;
    if (descriptor->path && !descriptor->append)
        files_note(shell->analysis, process, files, NOTE_OPEN);
}

static const Value *expand_target(Shell *shell, const ShRedirect *redirect)
{
    const ShWord *word = &redirect->target;
    if (redirect->kind == SH_HEREDOC)
        return value_from(shell->arena, shell_export(shell, expand_as(shell, word, AS_TEXT)),
                          site_of(shell, word->span));
    if (redirect->kind == SH_HERESTRING)
        return shell_line(shell, shell_export(shell, expand_as(shell, word, AS_TEXT)));
    Values words = splits_flattened(shell, expand_word(shell, word)).words;
    return words.count ? shell_export(shell, values_any(shell->arena, words))
                       : shell_text(shell, STR(""));
}

/* For `>&word`: whether the word is a descriptor or `-` rather than a file. */
static bool copy_descriptors(Shell *shell, const Value *target, const Value **copied)
{
    bool is_file = false;
    FOR_ALTS (alt, target) {
        Str text = str_slice(alt->text, 0, alt->text.len - str_ends(alt->text, STR("-")));
        int fd;
        if (descriptor_number(text, &fd))
            *copied = shell_join(shell, *copied, descriptors_at(shell, fd));
        else if (text.len == 0)
            *copied = shell_pointer(shell, descriptor_new(shell, (Site){0}));
        else
            is_file |= !text_is_mark(text, HOLE_NUMBER) && !text_is_unknown(text);
    }
    return !is_file;
}

static int choose_number(Shell *shell, const ShRedirect *redirect, const Value *target)
{
    ShRedirectKind kind = redirect->kind;
    bool reads = kind == SH_READ || kind == SH_READ_WRITE || kind == SH_DUP_IN ||
                 kind == SH_HEREDOC || kind == SH_HERESTRING;
    if (!redirect->fd_variable.len)
        return redirect->fd >= 0 ? redirect->fd : !reads;
    int fd = FIRST_NAMED_DESCRIPTOR;
    if (str_is(word_text(target), "-"))
        return descriptor_number(word_text(variable_get(shell, redirect->fd_variable)), &fd)
                   ? fd
                   : INT32_MAX;
    for (; descriptors_at(shell, fd); fd++)
        budget_spend(shell->budget, 1);
    variable_write(shell, site_of(shell, redirect->span), redirect->fd_variable,
                   shell_assumed(shell, shell_integer(shell, fd)));
    return fd;
}

static void redirect_one(Shell *shell, const ShRedirect *redirect, Redirection *redirection)
{
    const Value *target = expand_target(shell, redirect), *descriptors = NULL;
    ShRedirectKind kind = redirect->kind;
    bool is_text = kind == SH_HEREDOC || kind == SH_HERESTRING;
    bool copies = (kind == SH_DUP_IN || kind == SH_DUP_OUT) &&
                  (copy_descriptors(shell, target, &descriptors) || kind == SH_DUP_IN);
    kind = kind == SH_DUP_OUT && !copies ? SH_WRITE_ALL : kind;
    redirection->may_fail |= !is_text && !str_among(word_text(target), "1 2 /dev/null");
    int named;
    if (!copies && !is_text && names_descriptor(shell, word_text(target), &named)) {
        descriptors = descriptors_at(shell, named);
    } else if (!copies) {
        Descriptor *descriptor = descriptor_new(shell, site_of(shell, redirect->span));
        descriptor->is_text = is_text;
        if (is_text)
            descriptor->input = target;
        else
            open_paths(shell, descriptor, kind, target);
        PUSH(shell->arena, &redirection->opened, descriptor);
        descriptors = shell_pointer(shell, descriptor);
    }

    int fd = choose_number(shell, redirect, target);
    /* zsh writes to, or reads from, all that one command names for a descriptor, and its pipe. */
    bool adds = is_zsh(shell) && fd == 1 && redirection->is_stage;
    for (size_t i = 0; is_zsh(shell) && i < redirection->changed.count; i++)
        adds |= redirection->changed.items[i] == fd;
    descriptors = shell_join(shell, adds ? descriptors_at(shell, fd) : NULL, descriptors);
    descriptors_install(shell, &shell->state, fd, descriptors);
    if (is_text && redirect->fd > 2)
        files_remember(shell->analysis, str_format(shell->arena, "/dev/fd/%d", fd), target);
    if (!redirect->fd_variable.len)
        PUSH(shell->arena, &redirection->changed, fd);
    if (kind == SH_WRITE_ALL || kind == SH_APPEND_ALL) {
        descriptors_install(shell, &shell->state, 2, descriptors);
        PUSH(shell->arena, &redirection->changed, 2);
    }
}

static Redirection *redirect_all(Shell *shell, const ShNode *node)
{
    Redirection *redirection = NEW(shell->arena, Redirection);
    redirection->before = shell->state;
    redirection->capture = shell->capture;
    redirection->is_stage = node == shell->stage;
    for (size_t i = 0; i < node->redirects.count; i++)
        redirect_one(shell, node->redirects.items[i], redirection);
    /* The command reads its input only once every file is open, and so perhaps emptied. */
    for (size_t i = 0; i + 1 < redirection->opened.count; i++) {
        const Descriptor *descriptor = redirection->opened.items[i];
        if (descriptor->source)
            files_note(shell->analysis, descriptor_opener(shell, descriptor), descriptor->source,
                       NOTE_READ);
    }
    return redirection;
}

Redirection *redirect_begin(Shell *shell, const ShNode *node)
{
    Redirection *redirection = redirect_all(shell, node);
    Descriptor *output = descriptor_at(shell, 1);
    for (size_t i = 0; i < redirection->opened.count; i++) {
        if (redirection->opened.items[i] == output && (output->path || output->host)) {
            shell->capture = output;
            redirection->before.output = shell->state.output;
            shell->state.output = NULL;
        }
    }
    return redirection;
}

static void restore(Shell *shell, const Redirection *redirection, ShellState *state)
{
    shell->state = redirection->before;
    for (size_t i = 0; i < redirection->changed.count; i++) {
        int fd = redirection->changed.items[i];
        descriptors_install(shell, state, fd, descriptors_at(shell, fd));
    }
    for (size_t i = 0; i < redirection->opened.count; i++)
        descriptor_set_unread(shell, state, redirection->opened.items[i], NULL);
    if (shell->capture != redirection->capture)
        state->output = redirection->before.output;
}

void redirect_end(Shell *shell, const Redirection *redirection, ShellOutcome *outcome)
{
    shell->state = outcome->ok;
    for (size_t i = 0; i < redirection->opened.count; i++) {
        Descriptor *descriptor = redirection->opened.items[i];
        descriptor_deliver(shell, descriptor,
                           descriptor == shell->capture ? captured_text(shell, outcome)
                           : descriptor->gathered       ? output_text(shell, descriptor->gathered)
                                                        : NULL);
    }
    bool same = outcome->ok.descriptors == outcome->failed.descriptors;
    restore(shell, redirection, &outcome->ok);
    restore(shell, redirection, &outcome->failed);
    if (same)
        outcome->failed.descriptors = outcome->ok.descriptors;
    shell->capture = redirection->capture;
    if (redirection->may_fail) { /* and then the command does not run */
        ShellState unopened = state_limited(redirection->before, REACH_UNLIKELY);
        outcome->failed = state_join(shell, &outcome->failed, &unopened);
    }
}

void redirect_keep(Shell *shell, const ShNode *node)
{
    const Redirection *redirection = redirect_all(shell, node);
    for (size_t i = 0; i < redirection->opened.count; i++) {
        Descriptor *descriptor = redirection->opened.items[i];
        descriptor_deliver(shell, descriptor, descriptor->path ? shell_text(shell, STR("")) : NULL);
    }
}
