/* Opening, copying and writing to descriptors. What a command writes is gathered and delivered at
 * its end, so that a file or a socket gets one effect with the whole text. */
#include "lang/bash/redirect.h"
#include "lang/bash/expand.h"
#include "model/files.h"

struct Descriptor {
    Str key;                  /* in State.unread */
    const Value *input;       /* or NULL */
    const Value *path;        /* of a file that is open for writing, or NULL */
    const Value *host, *port; /* of a socket, or NULL */
    const Value *cwd;         /* when it was opened */
    Site site;
    bool append;
    bool gathering;         /* its command is still running */
    const Output *gathered; /* besides what State.output has */
};

/* Numbers that `{name}>file` hands out start here. */
enum { FIRST_NAMED_DESCRIPTOR = 10 };

static Str number_text(Shell *shell, int fd)
{
    return fd >= 0 && fd < 10 ? (Str){&"0123456789"[fd], 1} : str_format(shell->arena, "%d", fd);
}

static const Value *descriptors_at(Shell *shell, int fd)
{
    return table_get(shell->state.descriptors, number_text(shell, fd));
}

static Descriptor *descriptor_of(const Value *value, size_t index)
{
    return value->alts[index].kind == ALT_PRIVATE ? value->alts[index].pointer : NULL;
}

static Descriptor *descriptor_new(Shell *shell, Site site)
{
    Descriptor *descriptor = NEW(shell->arena, Descriptor);
    shell->serial++;
    descriptor->key =
        (Str){arena_copy(shell->arena, &shell->serial, sizeof shell->serial), sizeof shell->serial};
    descriptor->site = site;
    descriptor->cwd = shell->state.cwd;
    return descriptor;
}

static void install(Shell *shell, Str number, const Value *descriptors)
{
    shell->state.descriptors =
        table_set(shell->arena, shell->state.descriptors, number, descriptors);
}

const Value *descriptor_input(Shell *shell, int fd)
{
    const Value *descriptors = descriptors_at(shell, fd), *input = NULL;
    for (size_t i = 0; descriptors && i < descriptors->count; i++) {
        const Descriptor *descriptor = descriptor_of(descriptors, i);
        const Value *unread = descriptor ? table_get(shell->state.unread, descriptor->key) : NULL;
        if (descriptor && !unread)
            input = value_join(shell->arena, input, descriptor->input);
        for (size_t j = 0; unread && j < unread->count; j++)
            input = value_join(shell->arena, input,
                               unread->alts[j].kind == ALT_TEXT ? value_alt(shell->arena, unread, j)
                                                                : descriptor->input);
    }
    return input;
}

void descriptor_set_unread(Shell *shell, int fd, const Value *rest)
{
    const Value *descriptors = descriptors_at(shell, fd);
    if (descriptors && descriptors->count == 1 && descriptor_of(descriptors, 0))
        shell->state.unread =
            table_set(shell->arena, shell->state.unread, descriptor_of(descriptors, 0)->key, rest);
}

static Process opener(Shell *shell, const Descriptor *descriptor)
{
    Process process = shell_process(shell);
    process.cwd = descriptor->cwd;
    process.via = STR("redirection");
    return process;
}

static void deliver(Shell *shell, Descriptor *descriptor, const Value *text)
{
    Process process = opener(shell, descriptor);
    if (descriptor->path)
        files_write(shell->analysis, &process, descriptor->site, descriptor->path, text,
                    descriptor->append ? FILE_APPEND : 0);
    if (descriptor->host && text)
        emit_connect(shell->analysis, &process, descriptor->site, descriptor->host,
                     descriptor->port, text);
    descriptor->append = true;
}

void descriptor_write(Shell *shell, int fd, const Value *text)
{
    const Value *descriptors = descriptors_at(shell, fd);
    for (size_t i = 0; descriptors && i < descriptors->count; i++) {
        Descriptor *descriptor = descriptor_of(descriptors, i);
        if (!descriptor)
            continue;
        if (descriptor == shell->capture)
            shell->state.output = output_add(shell, shell->state.output, text);
        else if (descriptor->gathering)
            descriptor->gathered = output_add(shell, descriptor->gathered, text);
        else
            deliver(shell, descriptor, text);
    }
}

bool descriptor_is_captured(Shell *shell, int fd)
{
    const Value *descriptors = descriptors_at(shell, fd);
    for (size_t i = 0; descriptors && shell->capture && i < descriptors->count; i++)
        if (descriptor_of(descriptors, i) == shell->capture)
            return true;
    return false;
}

void descriptor_pipe_in(Shell *shell, const Value *input)
{
    Descriptor *descriptor = descriptor_new(shell, (Site){0});
    descriptor->input = input;
    install(shell, STR("0"), shell_pointer(shell, descriptor));
}

void descriptor_pipe_out(Shell *shell)
{
    shell->capture = descriptor_new(shell, (Site){0});
    shell->capture->gathering = true;
    shell->state.output = NULL;
    install(shell, STR("1"), shell_pointer(shell, shell->capture));
}

const Value *captured_text(Shell *shell, const Outcome *outcome)
{
    const State *ok = &outcome->ok, *failed = &outcome->failed;
    /* A failure that printed nothing is no reading of `$(cd x && pwd)` that anyone goes on with. */
    const Output *output = ok->reach > failed->reach || !failed->output ? ok->output
                           : ok->reach < failed->reach || !ok->output
                               ? failed->output
                               : output_join(shell, ok->output, failed->output);
    const Value *text = output_text(shell, output);
    const Output *strays = shell->capture->gathered;
    return strays ? value_concat(shell->arena, text, output_text(shell, strays)) : text;
}

/* The descriptor that a path such as /dev/stdout names, if it does. */
static bool names_descriptor(Shell *shell, const Value *path, int *fd)
{
    static const char *const streams[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    Str text;
    int64_t number;
    if (!value_known_text(path, &text))
        return false;
    for (*fd = 0; *fd < (int)COUNT_OF(streams); ++*fd)
        if (str_is(text, streams[*fd]))
            return true;
    if (!(str_take(&text, STR("/dev/fd/")) || str_take(&text, STR("/proc/self/fd/"))) ||
        !str_to_int(text, &number) || number < 0 || number > INT32_MAX)
        return false;
    *fd = (int)number;
    return *fd < (int)COUNT_OF(streams) || descriptors_at(shell, *fd);
}

/* Connects if `path`, one text, is /dev/tcp/HOST/PORT or the like. */
static bool open_socket(Shell *shell, Descriptor *descriptor, const Value *path)
{
    Arena *arena = shell->arena;
    Str rest = path->alts[0].text;
    if (!str_take(&rest, STR("/dev/tcp/")) && !str_take(&rest, STR("/dev/udp/")))
        return false;
    const Value *host = value_text_like(arena, path, str_cut(&rest, '/'));
    const Value *port = value_text_like(arena, path, rest);
    Process process = opener(shell, descriptor);
    const Value *reply =
        emit_connect(shell->analysis, &process, descriptor->site, host, port, NULL);
    descriptor->host = value_join(arena, descriptor->host, host);
    descriptor->port = value_join(arena, descriptor->port, port);
    descriptor->input =
        value_join(arena, descriptor->input, value_tainted(arena, reply, (Taint){TAINT_SOCKET}));
    return true;
}

static void open_paths(Shell *shell, Descriptor *descriptor, ShRedirectKind kind,
                       const Value *paths)
{
    Arena *arena = shell->arena;
    const Value *files = NULL;
    for (size_t i = 0; i < paths->count; i++) {
        const Value *path = value_alt(arena, paths, i);
        if (str_is(path->alts[0].text, "/dev/null"))
            descriptor->input = value_join(arena, descriptor->input, shell_text(shell, STR("")));
        else if (!open_socket(shell, descriptor, path))
            files = value_join(arena, files, path);
    }
    Process process = opener(shell, descriptor);
    if (files && (kind == SH_READ || kind == SH_READ_WRITE))
        descriptor->input =
            value_join(arena, descriptor->input,
                       files_read(shell->analysis, &process, descriptor->site, files, 0));
    descriptor->path = kind == SH_READ ? NULL : files;
    descriptor->append = kind == SH_APPEND || kind == SH_APPEND_ALL || kind == SH_READ_WRITE;
}

static const Value *expand_target(Shell *shell, const ShRedirect *redirect)
{
    if (redirect->kind == SH_HEREDOC)
        return value_from(shell->arena, shell_export(shell, expand_text(shell, &redirect->target)),
                          site_of(shell, redirect->target.span));
    if (redirect->kind == SH_HERESTRING)
        return value_concat(shell->arena,
                            shell_export(shell, expand_text(shell, &redirect->target)),
                            shell_text(shell, STR("\n")));
    Values words = readings_flattened(shell, expand_word(shell, &redirect->target)).words;
    const Value *target = NULL;
    for (size_t i = 0; i < words.count; i++)
        target = value_join(shell->arena, target, words.items[i]);
    return shell_export(shell, target ? target : shell_text(shell, STR("")));
}

/* For `>&word`: whether the word is a descriptor or `-` rather than a file. */
static bool copy_descriptors(Shell *shell, const Value *target, const Value **copied)
{
    *copied = NULL;
    for (size_t i = 0; i < target->count; i++) {
        Str text = target->alts[i].text;
        int64_t number;
        text = str_slice(text, 0, text.len - str_ends(text, STR("-")));
        if (str_to_int(text, &number))
            *copied = value_join(shell->arena, *copied, table_get(shell->state.descriptors, text));
        else if (text.len && !text_is_mark(text, HOLE_NUMBER) && !text_is_unknown(text))
            return false;
    }
    return true;
}

static Str choose_number(Shell *shell, const ShRedirect *redirect, const Value *target)
{
    ShRedirectKind kind = redirect->kind;
    bool reads = kind == SH_READ || kind == SH_READ_WRITE || kind == SH_DUP_IN ||
                 kind == SH_HEREDOC || kind == SH_HERESTRING;
    if (!redirect->fd_variable.len)
        return number_text(shell, redirect->fd >= 0 ? redirect->fd : !reads);
    Reference variable = {redirect->fd_variable, NULL, site_of(shell, redirect->span)};
    Str text;
    if (value_known_text(target, &text) && str_is(text, "-"))
        return value_known_text(reference_read(shell, variable), &text) ? text : STR("");
    int fd = FIRST_NAMED_DESCRIPTOR;
    for (; descriptors_at(shell, fd); fd++)
        budget_spend(shell->budget, 1);
    reference_write(shell, variable, shell_integer(shell, fd));
    return number_text(shell, fd);
}

static void redirect_one(Shell *shell, const ShRedirect *redirect, Redirection *redirection)
{
    Arena *arena = shell->arena;
    const Value *target = expand_target(shell, redirect), *descriptors = NULL;
    ShRedirectKind kind = redirect->kind;
    bool is_text = kind == SH_HEREDOC || kind == SH_HERESTRING;
    bool copies = (kind == SH_DUP_IN || kind == SH_DUP_OUT) &&
                  (copy_descriptors(shell, target, &descriptors) || kind == SH_DUP_IN);
    kind = kind == SH_DUP_OUT && !copies ? SH_WRITE_ALL : kind;
    int named;
    if (!copies && !is_text && names_descriptor(shell, target, &named)) {
        descriptors = descriptors_at(shell, named);
    } else if (!copies) {
        Descriptor *descriptor = descriptor_new(shell, site_of(shell, redirect->span));
        descriptor->gathering = true;
        if (is_text)
            descriptor->input = target;
        else
            open_paths(shell, descriptor, kind, target);
        PUSH(arena, &redirection->opened, descriptor);
        descriptors = shell_pointer(shell, descriptor);
    }

    Str number = choose_number(shell, redirect, target);
    install(shell, number, descriptors);
    if (is_text && redirect->fd > 2)
        files_remember(shell->analysis, str_concat(arena, STR("/dev/fd/"), number), target);
    if (!redirect->fd_variable.len)
        PUSH(arena, &redirection->changed, number);
    if (kind == SH_WRITE_ALL || kind == SH_APPEND_ALL) {
        install(shell, STR("2"), descriptors);
        PUSH(arena, &redirection->changed, STR("2"));
    }
}

static Redirection redirect_all(Shell *shell, const ShNode *node)
{
    Redirection redirection = {.descriptors = shell->state.descriptors, .capture = shell->capture};
    for (size_t i = 0; i < node->redirects.count; i++)
        redirect_one(shell, node->redirects.items[i], &redirection);
    return redirection;
}

Redirection redirect_begin(Shell *shell, const ShNode *node)
{
    Redirection redirection = redirect_all(shell, node);
    const Value *output = descriptors_at(shell, 1);
    for (size_t i = 0; output && i < redirection.opened.count; i++) {
        Descriptor *descriptor = redirection.opened.items[i];
        if (descriptor == descriptor_of(output, 0) && (descriptor->path || descriptor->host)) {
            shell->capture = descriptor;
            redirection.output = shell->state.output;
            shell->state.output = NULL;
        }
    }
    return redirection;
}

static void restore(Shell *shell, const Redirection *redirection, State *state)
{
    for (size_t i = 0; i < redirection->changed.count; i++) {
        Str number = redirection->changed.items[i];
        state->descriptors = table_set(shell->arena, state->descriptors, number,
                                       table_get(redirection->descriptors, number));
    }
    for (size_t i = 0; state->unread && i < redirection->opened.count; i++)
        state->unread =
            table_set(shell->arena, state->unread, redirection->opened.items[i]->key, NULL);
    if (shell->capture != redirection->capture)
        state->output = redirection->output;
}

void redirect_end(Shell *shell, const Redirection *redirection, Outcome *outcome)
{
    shell->state = outcome->ok;
    for (size_t i = 0; i < redirection->opened.count; i++) {
        Descriptor *descriptor = redirection->opened.items[i];
        descriptor->gathering = false;
        deliver(shell, descriptor,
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
}

void redirect_keep(Shell *shell, const ShNode *node)
{
    Redirection redirection = redirect_all(shell, node);
    for (size_t i = 0; i < redirection.opened.count; i++) {
        Descriptor *descriptor = redirection.opened.items[i];
        descriptor->gathering = false;
        deliver(shell, descriptor, descriptor->path ? shell_text(shell, STR("")) : NULL);
    }
}
